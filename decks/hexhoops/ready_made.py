"""The House's teams, each on one of its starter decks."""

from accounts.gms import house_gm
from decks.hexhoops.teams import create_team
from decks.models import Deck
from rules.hexhoops.house import BOOKS

READY_MADE = (
    ("Lakers on the Run", "Showtime Lakers", "Fast break"),
    ("Celtics Inside Out", "Big Three Celtics", "Inside out"),
)


def load_ready_made_teams() -> None:
    for name, roster, book in READY_MADE:
        deck = Deck.objects.starters().get(name=roster)
        create_team(owner=house_gm(), roster=deck, book=BOOKS[book], name=name, visibility=Deck.Visibility.PUBLIC)
