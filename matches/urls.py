from django.urls import path

from matches import views
from matches.api import SeriesViewSet
from matches.board import urls as board_urls
from matches.challenges import views as challenges
from matches.challenges.api import ChallengeViewSet
from matches.games import views as games
from matches.history import urls as history_urls
from matches.lab import urls as lab_urls
from matches.leagues import urls as league_urls
from matches.records import urls as record_urls
from matches.replays import views as replays
from matches.results import urls as result_urls
from matches.rivalries import urls as rivalry_urls
from matches.table import views as table
from matches.table.api import TableViewSet

api = {
    "challenges": ChallengeViewSet,
    "games": games.HostedGameViewSet,
    "series": SeriesViewSet,
    "tables": TableViewSet,
    **record_urls.api,
    **lab_urls.api,
    **league_urls.api,
    **result_urls.api,
    **rivalry_urls.api,
}
urlpatterns = [
    *board_urls.urlpatterns,
    path("games/", games.index, name="games"),
    path("play/", views.play, name="play"),
    path("series/<int:pk>/", views.series_page, name="series"),
    path("play/now/", views.play_now, name="play-now"),
    path("series/<int:pk>/replay/", replays.replay, name="replay"),
    path("series/<int:pk>/export/", replays.download, name="replay-export"),
    path("series/<int:pk>/rematch/", challenges.rematch, name="rematch"),
    path("tables/<int:pk>/undo/", table.undo, name="table-undo"),
    path("tables/<int:pk>/record/", table.record_result, name="table-record"),
    path("tables/<int:pk>/abandon/", table.abandon, name="table-abandon"),
    path("tables/new/", table.new_table, name="new-table"),
    path("challenges/<int:pk>/answered/", challenges.answered, name="challenge-answered"),
    path("challenges/new/", challenges.new_challenge, name="new-challenge"),
    path("challenges/<int:pk>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:pk>/decline/", challenges.decline, name="challenge-decline"),
    path("challenges/<int:pk>/withdraw/", challenges.withdraw, name="challenge-withdraw"),
    *lab_urls.urlpatterns,
    *record_urls.urlpatterns,
    *history_urls.urlpatterns,
    *league_urls.urlpatterns,
    *result_urls.urlpatterns,
    *rivalry_urls.urlpatterns,
]
