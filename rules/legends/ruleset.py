"""What a house rule may change: the tier table, the copy counts and the abilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.errors import Refusal
from rules.figures import Figure
from rules.legends.abilities import ANALYST, Ability
from rules.legends.win_conditions import WinCondition

WINS_NEEDED = 3
MOST_GAMES = 2 * WINS_NEEDED - 1
ABILITIES_DEALT = 2
PLAYER_EVENTS_DRAWN = 2


@dataclass(frozen=True, slots=True)
class Tier:
    name: str
    floor: Figure
    limit: int | None


def tier_of(tiers: Sequence[Tier], ppg: Figure) -> Tier:
    return next((tier for tier in tiers if ppg >= tier.floor), tiers[-1])


@dataclass(frozen=True, slots=True)
class Ruleset:
    name: str
    tiers: tuple[Tier, ...]  # from the top down
    win_conditions: tuple[WinCondition, ...]
    team_events: dict[str, int]  # copies, by key
    player_events: dict[str, int]
    abilities: tuple[Ability, ...]

    def tier_of(self, ppg: Figure) -> Tier:
        return tier_of(self.tiers, ppg)

    def check(self) -> None:
        """Refuses a ruleset that could not see five Games through, naming every fault."""
        redraws = sum(ability.amount for ability in self.abilities if ability.key == ANALYST.key)
        # Team Mode draws again after a Trade Request, so those do not count.
        team_events = sum(copies for key, copies in self.team_events.items() if key != "trade_request")
        piles = (
            ("Win Conditions", sum(card.copies for card in self.win_conditions), MOST_GAMES),
            ("Team Events besides Trade Request", team_events, 2 * MOST_GAMES),
            ("Player Events", sum(self.player_events.values()), 2 * PLAYER_EVENTS_DRAWN * MOST_GAMES + redraws),
        )
        faults = [
            f"Five Games need {needed} {name}; this ruleset has {held}."
            for name, held, needed in piles
            if held < needed
        ]
        if 0 < len(self.abilities) < 2 * ABILITIES_DEALT:
            faults.append("Each GM is dealt two abilities, so keep at least four, or none.")
        floors = [tier.floor for tier in self.tiers]
        if floors[-1:] != [0] or any(upper <= lower for upper, lower in pairwise(floors)):
            faults.append("Each tier must start below the one above it, and the last at 0 PPG.")
        if faults:
            raise Refusal(" ".join(faults))
