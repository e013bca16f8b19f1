from django.urls import path

from matches.lab import views
from matches.lab.api import StudyViewSet

api = {"studies": StudyViewSet}
urlpatterns = [
    path("lab/", views.studies, name="lab"),
    path("studies/<int:pk>/", views.study_page, name="study"),
    path("studies/<int:pk>/stop/", views.stop, name="stop-study"),
    path("studies/<int:pk>/apply/", views.apply, name="apply-study"),
    path("decks/<int:pk>/lab/", views.deck_lab, name="deck-lab"),
    path("rulesets/<int:pk>/balance/", views.balance, name="ruleset-balance"),
]
