"""The House's decks: two for each format, from the starter sets."""

from importlib.resources import files

from accounts.gms import house_gm
from decks.editing import create_deck
from decks.lists import read_list
from decks.models import Deck


def load_starter_decks() -> None:
    for path in sorted((files("decks") / "data").iterdir(), key=lambda path: path.name):
        plan = read_list(path.read_text("utf-8"), gm=None)
        create_deck(owner=house_gm(), plan=plan, visibility=Deck.Visibility.PUBLIC)
