"""The six GM abilities. They are house content: the rulebook names only their themes."""

from dataclasses import dataclass

from rules.figures import figure, show


@dataclass(frozen=True, slots=True)
class Ability:
    key: str
    name: str
    theme: str
    wording: str
    amount: int = 0  # uses in a Series, starters who may stay, or a figure: the wording says which

    @property
    def text(self) -> str:
        times = {1: "Once", 2: "Twice"}.get(self.amount, f"{self.amount} times")
        return self.wording.format(times=times, count=self.amount, figure=show(self.amount))


FILM_ROOM = Ability(
    "film_room",
    "Film Room",
    "information",
    "{times} a Series, look at the Win Condition before you set your lineup.",
    1,
)
ADVANCE_SCOUT = Ability(
    "advance_scout",
    "Advance Scout",
    "information",
    "Your opponent places Player Events first, and you see each card and its spot before you place yours.",
)
TACTICIAN = Ability(
    "tactician",
    "Tactician",
    "lineup",
    "{times} a Series, as Home, have two of your starters change places when the Team Events are done.",
    1,
)
PLAYERS_COACH = Ability(
    "players_coach",
    "Players' Coach",
    "lineup",
    "When you rotate, your bench may stay seated, and up to {count} starters may stay where they were.",
    2,
)
DEFENSIVE_GURU = Ability(
    "defensive_guru",
    "Defensive Guru",
    "defence",
    "In a Blocks matchup your starter gains {figure}, unless career totals are compared.",
    figure("0.2"),
)
ANALYST = Ability(
    "analyst", "Analyst", "statistics", "{times} a Series, throw in one of your Player Events for a new one.", 2
)

ABILITIES = (FILM_ROOM, ADVANCE_SCOUT, TACTICIAN, PLAYERS_COACH, DEFENSIVE_GURU, ANALYST)
