from django.urls import path

from matches.lab import views
from matches.lab.api import StudyViewSet

api = {"studies": StudyViewSet}
urlpatterns = [
    path("lab/", views.studies, name="lab"),
    path("lab/<int:pk>/", views.study_page, name="study"),
    path("lab/<int:pk>/cancel/", views.cancel, name="cancel-study"),
    path("lab/<int:pk>/apply/", views.apply, name="apply-study"),
    path("decks/<int:pk>/lab/", views.deck_lab, name="deck-lab"),
    path("rulesets/<int:pk>/balance/", views.balance, name="balance"),
]
