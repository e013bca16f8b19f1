from django.urls import path

from matches import views
from matches.api import SeriesViewSet
from matches.challenges import views as challenges
from matches.challenges.api import ChallengeViewSet
from matches.rivalries import views as rivalries
from matches.rivalries.api import RivalryViewSet

api = {"challenges": ChallengeViewSet, "rivalries": RivalryViewSet, "series": SeriesViewSet}
urlpatterns = [
    path("play/", views.play, name="play"),
    path("history/", views.series_list, name="history"),
    path("series/<int:pk>/", views.series_page, name="series"),
    path("challenges/new/", challenges.new_challenge, name="new-challenge"),
    path("challenges/<int:pk>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:pk>/turn-down/", challenges.turn_down, name="turn-down"),
    path("gms/<slug:slug>/", rivalries.gm_page, name="gm"),
    path("gms/<slug:slug>/vs/<slug:other_slug>/", rivalries.rivalry_page, name="rivalry"),
]
