"""The twelve Special Abilities. What each does is in `court` if it changes a shot, and otherwise in `turn`."""

from enum import StrEnum
from typing import Self


class Ability(StrEnum):
    label: str
    passive: bool
    text: str

    def __new__(cls, key: str, label: str = "", passive: bool = False, text: str = "") -> Self:
        ability = str.__new__(cls, key)
        ability._value_, ability.label, ability.passive, ability.text = key, label, passive, text
        return ability

    FLOOR_GENERAL = "floor_general", "Floor General", True, "Each teammate has 1 more Offense."
    DIMER = "dimer", "Dimer", True, "Each teammate also scores on a 2 or a 12."
    LOCKDOWN_DEFENDER = "lockdown_defender", "Lockdown Defender", True, "The card opposite misses on a 7."
    DEFENSIVE_ANCHOR = "defensive_anchor", "Defensive Anchor", True, "Each teammate has 1 more Defense."
    SPARK_PLUG = (
        "spark_plug",
        "Spark Plug",
        False,
        "Once, as your turn starts, draw a card. It may replace any of yours on the court.",
    )
    PICK_AND_ROLL = (
        "pick_and_roll",
        "Pick and Roll Specialist",
        False,
        "Before you shoot, it may change lanes with a teammate.",
    )
    HUSTLE_POINTS = "hustle_points", "Hustle Points", False, "When a teammate misses, it may shoot at once."
    MIND_GAMES = "mind_games", "Mind Games", False, "When it misses, the card opposite leaves with it."
    MICROWAVE = "microwave", "Microwave", False, "After it scores with a 7, it may shoot again."
    ANKLE_BREAKER = "ankle_breaker", "Ankle Breaker", False, "When it scores with a 7, the Defense counts as 0."
    SHARPSHOOTER = "sharpshooter", "Sharpshooter", False, "When it scores with a 7, it has 2 more Offense."
    HIGH_IQ = "high_iq", "High IQ", False, "Once a turn, see the pile's top card. Leave it, or put it at the bottom."
