from django.urls import path, re_path

from matches.archive import views as archive
from matches.archive.api import HistoryViewSet
from matches.leagues import urls as leagues
from matches.records import views
from matches.records.api import RatingViewSet, RecordViewSet
from matches.results import urls as results
from matches.rivalries.api import RivalryViewSet
from matches.rivalries.views import rivalry_page

api = {"history": HistoryViewSet, "ratings": RatingViewSet, "records": RecordViewSet, "rivalries": RivalryViewSet}
api |= {**results.api, **leagues.api}
urlpatterns = [
    path("history/", archive.series_list, name="history"),
    re_path(r"^history\.(?P<file_type>csv|xlsx)$", archive.export, name="export-history"),
    path("gms/<slug:slug>/", views.gm_page, name="gm"),
    path("gms/<slug:slug>/vs/<slug:other_slug>/", rivalry_page, name="rivalry"),
    path("leaderboard/", views.leaderboard_page, name="leaderboard"),
    path("records/", views.book_page, name="record-book"),
    path("records/decks/<int:pk>/", views.deck_panel, name="deck-record"),
    path("records/cards/<int:pk>/", views.card_panel, name="card-record"),
    *results.urlpatterns,
    *leagues.urlpatterns,
]
