from django.urls import path

from matches.results import changes, guest_views, scorecard_views, views
from matches.results.api import ResultViewSet
from matches.results.guest_api import GuestViewSet
from matches.results.sheets import views as sheets
from matches.results.sheets.api import ResultImportViewSet

api = {"guests": GuestViewSet, "result-imports": ResultImportViewSet, "results": ResultViewSet}
urlpatterns = [
    path("results/", views.results_page, name="results"),
    path("results/new/", scorecard_views.log_page, name="log-result"),
    path("results/answer-all/", views.answer_all, name="answer-results"),
    path("results/<int:pk>/", views.result_page, name="result"),
    path("results/<int:pk>/correct/", scorecard_views.correct_page, name="correct-result"),
    *(path(f"results/<int:pk>/{deed}/", views.act, {"deed": deed}, name=f"{deed}-result") for deed in changes.DEEDS),
    path("results/imports/", sheets.upload_page, name="result-imports"),
    path("results/imports/<int:pk>/", sheets.import_page, name="result-import"),
    path("results/imports/<int:pk>/undo/", sheets.undo_page, name="undo-result-import"),
    path("results/imports/<int:pk>/deletions/", sheets.deletions_page, name="result-import-deletions"),
    path("leagues/<int:pk>/log/", scorecard_views.log_in_league, name="log-in-league"),
    path("fixtures/<int:pk>/log/", scorecard_views.log_fixture, name="log-fixture"),
    path("guests/", guest_views.guests_page, name="guests"),
    path("guests/<slug:slug>/", guest_views.change_guest, name="change-guest"),
    path("claim/<slug:token>/", guest_views.claim_page, name="claim"),
]
