from django.urls import path

from matches.leagues import season_views, views
from matches.leagues.api import FixtureViewSet, LeagueViewSet

api = {"fixtures": FixtureViewSet, "leagues": LeagueViewSet}
urlpatterns = [
    path("leagues/", views.league_list, name="leagues"),
    path("leagues/new/", views.new_league, name="new-league"),
    path("leagues/join/<slug:invite>/", views.join_page, name="join-league"),
    path("leagues/<int:pk>/", season_views.league_page, name="league"),
    path("leagues/<int:pk>/settings/", views.settings_page, name="league-settings"),
    path("leagues/<int:pk>/guests/", views.add_guest, name="league-guests"),
    path("leagues/<int:pk>/renew-invite/", views.renew_invite, name="renew-invite"),
    path("leagues/<int:pk>/members/<slug:slug>/", views.member_page, name="league-member"),
    path("leagues/<int:pk>/seasons/", season_views.start_season, name="start-season"),
    path("leagues/<int:pk>/seasons/<int:number>/", season_views.league_page, name="league-season"),
    path("leagues/<int:pk>/seasons/<int:number>/simulate/", season_views.simulate, name="simulate-season"),
    path("leagues/<int:pk>/seasons/<int:number>/stop/", season_views.stop, name="stop-simulating"),
    path("fixtures/<int:pk>/", season_views.fixture_page, name="fixture"),
    path("fixtures/<int:pk>/simulate/", season_views.simulate_fixture, name="simulate-fixture"),
    path("fixtures/<int:pk>/walkover/", season_views.walkover, name="walkover"),
]
