from django.urls import path

from decks.hexhoops import views
from decks.hexhoops.api import HexHoopsTeamViewSet

api = {"hexhoops/teams": HexHoopsTeamViewSet}
urlpatterns = [
    path("hexhoops/teams/", views.team_list, name="hexhoops-teams"),
    path("hexhoops/teams/new/", views.builder, name="new-hexhoops-team"),
    path("hexhoops/teams/<int:pk>/", views.team_page, name="hexhoops-team"),
    path("hexhoops/teams/<int:pk>/build/", views.builder, name="hexhoops-builder"),
]
