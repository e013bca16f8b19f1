"""How the site introduces a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class About:
    blurb: str = ""
    rules_url: str = "games"  # the name of a route
    links: Mapping[str, str] = field(default_factory=dict)  # more of its pages: a label, and the name of a route
    deck_name: str = "deck"  # what a GM brings
    abilities_name: str = "abilities"  # what `abilities` turns on. Empty where the game has no such switch
