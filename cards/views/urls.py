from django.urls import path

from cards.views import cards, players, sets, teams

urlpatterns = [
    path("cards/", cards.card_list, name="cards"),
    path("cards/syntax/", cards.syntax, name="search-syntax"),
    path("cards/<int:pk>/", cards.card_page, name="card"),
    path("players/<int:pk>/", players.player_page, name="player"),
    path("sets/", sets.set_list, name="sets"),
    path("sets/<int:pk>/", sets.set_page, name="set"),
    path("sets/<int:pk>/settings/", sets.set_settings, name="set-settings"),
    path("sets/<int:pk>/delete/", sets.delete, name="delete-set"),
    path("teams/", teams.team_list, name="teams"),
    path("teams/<slug:key>/", teams.team_page, name="team"),
]
