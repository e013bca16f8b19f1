from django import template

from decks.games import OTHER_GAMES
from decks.models import Deck

register = template.Library()


@register.filter
def kind_of_deck(deck: Deck) -> str:
    return OTHER_GAMES[deck.game].label if deck.game in OTHER_GAMES else deck.get_format_display()
