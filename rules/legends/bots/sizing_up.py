"""What every bot reads from a view."""

from collections.abc import Sequence
from operator import itemgetter

from rules.figures import Figure
from rules.legends import abilities
from rules.legends.cards import FIVE_STATS, STARTERS
from rules.legends.player_events import PLAYER_EVENTS, PlayerEvent
from rules.legends.view import TeamView, View

STAT_PLACE = {stat: place for place, stat in enumerate(FIVE_STATS)}
# A card's back as a tuple, in the order of FIVE_STATS.
five_figures = itemgetter(*FIVE_STATS)
# As the standard ruleset's balance report ranks them.
_ABILITY_ORDER = [
    ability.key
    for ability in (
        abilities.TACTICIAN,
        abilities.ANALYST,
        abilities.FILM_ROOM,
        abilities.PLAYERS_COACH,
        abilities.ADVANCE_SCOUT,
        abilities.DEFENSIVE_GURU,
    )
]


def better_ability(keys: Sequence[str]) -> str:
    return next((key for key in _ABILITY_ORDER if key in keys), keys[0])


def blocks_bonus(team: TeamView) -> Figure:
    return team.ability.amount if team.ability and team.ability.key == abilities.DEFENSIVE_GURU.key else 0


def bench(team: TeamView) -> list[int]:
    return [player for player in team.roster if player not in team.lineup and player != team.injured]


def events_of(keys: Sequence[str]) -> list[PlayerEvent]:
    return [PLAYER_EVENTS[key] for key in keys]


def swapped(lineup: Sequence[int], pair: Sequence[int] | None) -> list[int]:
    if not pair:
        return list(lineup)
    one, other = pair
    return [other if player == one else one if player == other else player for player in lineup]


def copies_left(view: View) -> list[int]:
    """Of each of the ruleset's Win Conditions."""
    left = [card.copies for card in view.ruleset.win_conditions]
    for place in view.turned:
        left[place] -= 1
    return left


def unseen_shares(view: View) -> list[list[float]]:
    """For each position, the share of each of the five stats among the Win Conditions still in the deck."""
    left = copies_left(view)
    total = sum(left) or 1
    shares = [[0.0] * len(FIVE_STATS) for _ in range(STARTERS)]
    for card, copies in zip(view.ruleset.win_conditions, left, strict=True):
        share = copies / total
        for at_position, stat in zip(shares, card.stats, strict=True):
            at_position[STAT_PLACE[stat]] += share
    return shares
