"""Finding cards, the same in every box and in the API. docs/search.md gives the query language."""

from cards.search.filters import IdFilter
from cards.search.finding import IN_SET_ORDER, Search, search_from
from cards.search.syntax import BadQuery

__all__ = ["IN_SET_ORDER", "BadQuery", "IdFilter", "Search", "search_from"]
