"""Decks' pages."""

from decks.views.access import own_deck, visible_deck

__all__ = ["own_deck", "visible_deck"]
