from django.urls import path, re_path

from decks.api.decks import DeckViewSet
from decks.hexhoops import urls as hexhoops
from decks.lists.files import WRITERS
from decks.views import builder, deck, history, lists, making

api = {"decks": DeckViewSet, **hexhoops.api}
urlpatterns = [
    path("decks/", lists.deck_list, name="decks"),
    path("decks/mine/", lists.own_decks, name="own-decks"),
    path("decks/fieldable/", lists.fieldable, name="fieldable"),
    path("cards/<int:pk>/decks/", lists.decks_with_card, name="card-decks"),
    path("decks/new/", making.new_deck, name="new-deck"),
    path("decks/paste/", making.paste_deck, name="paste-deck"),
    path("decks/<int:pk>/copy/", making.copy_deck, name="copy-deck"),
    path("decks/<int:pk>/delete/", making.delete_deck, name="delete-deck"),
    path("decks/<int:pk>/", deck.deck_page, name="deck"),
    re_path(rf"^decks/(?P<pk>[0-9]{{1,18}})/list\.(?P<kind>{'|'.join(WRITERS)})$", deck.deck_file, name="deck-file"),
    path("decks/<int:pk>/sheet/", deck.registration_sheet, name="deck-sheet"),
    path("decks/<int:pk>/sample/", deck.sample_team, name="deck-sample"),
    path("decks/<int:pk>/compare/", deck.compare_decks, name="compare-decks"),
    path("decks/<int:pk>/build/", builder.builder, name="builder"),
    path("decks/<int:pk>/own-card/", builder.own_card, name="add-own-card"),
    path("decks/<int:pk>/details/", builder.deck_details, name="deck-details"),
    path("decks/<int:pk>/versions/", history.version_list, name="deck-versions"),
    path("decks/<int:pk>/versions/<int:number>/", history.version_page, name="deck-version"),
    *hexhoops.urlpatterns,
]
