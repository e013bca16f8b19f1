from django.urls import path

from decks import builder, views
from decks.api import DeckViewSet

api = {"decks": DeckViewSet}
urlpatterns = [
    path("decks/", views.deck_list, name="decks"),
    path("decks/new/", views.new_deck, name="new-deck"),
    path("decks/paste/", views.paste_deck, name="paste-deck"),
    path("decks/<int:pk>/", views.deck_page, name="deck"),
    path("decks/<int:pk>/list.txt", views.deck_text, name="deck-text"),
    path("decks/<int:pk>/build/", builder.builder, name="builder"),
    path("decks/<int:pk>/details/", builder.deck_details, name="deck-details"),
    path("decks/<int:pk>/copy/", views.copy_deck, name="copy-deck"),
    path("decks/<int:pk>/delete/", views.delete_deck, name="delete-deck"),
]
