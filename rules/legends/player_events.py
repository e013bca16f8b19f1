"""The fourteen Player Events: where each may go, and what it does to the arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.figures import Figure, figure
from rules.legends.cards import BENCH_SPOT, FIVE_STATS, PlayerCard, Stat

OFFENSE = (Stat.POINTS, Stat.ASSISTS)
DEFENSE = (Stat.STEALS, Stat.BLOCKS)


@dataclass(frozen=True, slots=True, eq=False)
class PlayerEvent:
    key: str
    name: str
    text: str
    goes_on: tuple[Stat, ...] = FIVE_STATS
    percent: int = 0
    flat: dict[Stat, Figure] = field(default_factory=dict)
    copies: int = 3


_A_BASKET = {Stat.POINTS: figure(2), Stat.ASSISTS: figure(1)}

VETERAN_EXPERIENCE = PlayerEvent(
    "veteran_experience",
    "Veteran Experience",
    "Career totals decide this matchup. No other Player Event here counts, on either side.",
    copies=2,
)
FREE_THROWS = PlayerEvent(
    "free_throws",
    "Free Throws",
    "FT% decides a Points matchup, and no other Player Event there counts. "
    "In a Game without Points, two bench players shoot for an extra point.",
    goes_on=(Stat.POINTS,),
    copies=2,
)
SWITCHING_DEFENSE = PlayerEvent(
    "switching_defense",
    "Switching Defense",
    "In Steals or Blocks, borrow the next figure up from among your other starters.",
    goes_on=DEFENSE,
)
HOT_HAND = PlayerEvent(
    "hot_hand", "Hot Hand", "This matchup turns to Points for both sides, and your player gains 50%.", percent=50
)
FOUL = PlayerEvent("foul", "Foul", "One of your starters loses 10%.", percent=-10)
TECHNICAL_FOUL = PlayerEvent("technical_foul", "Technical Foul", "One of your starters loses 20%.", percent=-20)
FLAGRANT_FOUL = PlayerEvent("flagrant_foul", "Flagrant Foul", "One of your starters loses 30%.", percent=-30)
TURNOVER = PlayerEvent(
    "turnover",
    "Turnover",
    "Your starter loses 2 in a Points matchup, or 1 in Assists.",
    goes_on=OFFENSE,
    flat={stat: -amount for stat, amount in _A_BASKET.items()},
)
POSTER_DUNK = PlayerEvent(
    "poster_dunk",
    "Poster Dunk",
    "Your starter gains 2 in a Points matchup, or 1 in Assists.",
    goes_on=OFFENSE,
    flat=_A_BASKET,
)
ANKLE_BREAKER = PlayerEvent(
    "ankle_breaker",
    "Ankle-Breaker",
    "Your starter gains 2 in a Points matchup, or 1 in Assists, and the other GM sits a starter next Game.",
    goes_on=OFFENSE,
    flat=_A_BASKET,
)
FULL_COURT_PRESS = PlayerEvent(
    "full_court_press",
    "Full-Court Press",
    "Your starter gains 0.5 in a Steals matchup, or 1 in Blocks.",
    goes_on=DEFENSE,
    flat={Stat.STEALS: figure("0.5"), Stat.BLOCKS: figure(1)},
)
BUZZER_BEATER = PlayerEvent(
    "buzzer_beater", "Buzzer Beater", "Your starter gains 5, if Points are compared.", flat={Stat.POINTS: figure(5)}
)
ABOVE_AVERAGE_PLAY = PlayerEvent(
    "above_average_play", "Above Average Play", "One of your starters gains 20%.", percent=20
)
BELOW_AVERAGE_PLAY = PlayerEvent(
    "below_average_play", "Below Average Play", "One of your starters loses 20%.", percent=-20
)

PLAYER_EVENTS = {
    event.key: event
    for event in (
        VETERAN_EXPERIENCE, FREE_THROWS, SWITCHING_DEFENSE, HOT_HAND, FOUL, TECHNICAL_FOUL, FLAGRANT_FOUL, TURNOVER,
        POSTER_DUNK, ANKLE_BREAKER, FULL_COURT_PRESS, BUZZER_BEATER, ABOVE_AVERAGE_PLAY, BELOW_AVERAGE_PLAY,
    )
}  # fmt: skip


def next_figure_up(starters: Sequence[PlayerCard], position: int, stat: Stat) -> Figure | None:
    own = starters[position].back[stat]
    return min([value for card in starters if (value := card.back[stat]) > own], default=None)


def targets(event: PlayerEvent, stats: Sequence[Stat], starters: Sequence[PlayerCard]) -> list[int]:
    """The spots where the event may go, under the Win Condition as printed."""
    if event.goes_on is FIVE_STATS:
        return list(range(len(stats)))
    spots = [position for position, stat in enumerate(stats) if stat in event.goes_on]
    if event is SWITCHING_DEFENSE and starters:
        return [spot for spot in spots if next_figure_up(starters, spot, stats[spot]) is not None]
    if event is FREE_THROWS and not spots:
        return [BENCH_SPOT]
    return spots
