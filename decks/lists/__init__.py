"""Deck lists, in and out, as text, CSV and JSON. docs/decks.md gives the formats."""

from decks.lists.drafts import LONGEST_LIST
from decks.lists.reading import Doubt, Reading, examine_list, read_list
from decks.lists.text import write_list

__all__ = ["LONGEST_LIST", "Doubt", "Reading", "examine_list", "read_list", "write_list"]
