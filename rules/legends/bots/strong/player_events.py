"""Placing, redrawing and cancelling Player Events, for the best chance of the Game and not of each matchup."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import fsum

from rules.legends.bots.sizing_up import bench, blocks_bonus, events_of
from rules.legends.bots.strong.chances import Matchup
from rules.legends.bots.strong.reading import REDRAW, TIMEOUT, Advice, Reading, about, percent
from rules.legends.bots.strong.team_events import PLAYER_EVENTS_TO_COME
from rules.legends.cards import BENCH_SPOT, POSITIONS, STARTERS, Stat
from rules.legends.matchup import settle
from rules.legends.player_events import ANKLE_BREAKER, PLAYER_EVENTS, PlayerEvent, targets
from rules.legends.prompts import PlaceEvents
from rules.legends.ruleset import PLAYER_EVENTS_DRAWN
from rules.prompts import Choose

ANKLE_BREAKER_GAIN = 0.02

Events = tuple[PlayerEvent, ...]


class _Floor:
    """The five matchups as they stand, with what the opponent may have put on each."""

    def __init__(self, reading: Reading, *, markers_are_down: bool) -> None:
        self.reading, self._markers_are_down = reading, markers_are_down
        self._teams = own, other = reading.own, reading.other
        self.ours, self._theirs = ([team.cards[player] for player in team.lineup] for team in (own, other))
        self._bonuses = blocks_bonus(own), blocks_bonus(other)
        self._matchups: dict[tuple[int, Events], Matchup] = {}

    def margin(self, position: int, ours: Events, theirs: Events) -> float:
        """From -1 to 1, and above 0 if we win."""
        sides = (self.ours, ours, self._bonuses[0]), (self._theirs, theirs, self._bonuses[1])
        _, (own, _, _, _), (other, _, _, _), _ = settle(position, self.reading.stats[position], *sides)
        return (own - other) / (abs(own) + abs(other) + 1)

    def points(self, position: int) -> int:
        own, other = self._teams
        return 2 if self.reading.stars_meet(own.lineup[position], other.lineup[position]) else 1

    @cached_property
    def pile(self) -> dict[PlayerEvent, float]:
        """The chance that a card which we have not seen is each event."""
        held = [*self.reading.own.hand, *(key for _, key in self.reading.own.markers)]
        copies = {
            key: count - held.count(key) for key, count in sorted(self.reading.view.ruleset.player_events.items())
        }
        return {PLAYER_EVENTS[key]: count / sum(copies.values()) for key, count in copies.items() if count > 0}

    @cached_property
    def _likely_spots(self) -> list[dict[PlayerEvent, float]]:
        """For each position, the events that the opponent would put there: each goes where it helps most."""

        def worth(position: int, theirs: Events) -> float:
            margin = -self.margin(position, (), theirs)
            return self.points(position) * (1.5 * ((margin > 0) - (margin < 0)) + margin / (abs(margin) + 0.2))

        bare = [worth(position, ()) for position in range(STARTERS)]
        likely: list[dict[PlayerEvent, float]] = [{} for _ in range(STARTERS)]
        for event, share in self.pile.items():
            if spots := [spot for spot in targets(event, self.reading.stats, self._theirs) if spot != BENCH_SPOT]:
                likely[max(spots, key=lambda spot: worth(spot, (event,)) - bare[spot])][event] = share
        return likely

    def _threats(self, position: int) -> list[tuple[Events, float]]:
        """What may lie on their side of a position, with its chance."""
        markers = [key for spot, key in self.reading.other.markers if spot == position]
        if self._markers_are_down and None not in markers:
            return [(tuple(events_of([key for key in markers if key])), 1.0)]
        likely = self._likely_spots[position] or (self.pile if self._markers_are_down else {})
        each = fsum(likely.values())
        marked = 1.0 if self._markers_are_down else min(each * (PLAYER_EVENTS_DRAWN - each), 1.0)
        return [((), 1 - marked), *(((event,), marked * share / each) for event, share in likely.items())]

    def matchup(self, position: int, ours: Events) -> Matchup:
        if (position, ours) not in self._matchups:
            won = lost = 0.0
            for theirs, chance in self._threats(position):
                margin = self.margin(position, ours, theirs)
                won, lost = won + chance * (margin > 0), lost + chance * (margin < 0)
            self._matchups[position, ours] = Matchup(won, lost, self.points(position))
        return self._matchups[position, ours]

    @cached_property
    def shootout(self) -> Matchup:
        own, other = (
            max((team.cards[player].back.get(Stat.FREE_THROWS, 0) for player in bench(team)), default=0)
            for team in self._teams
        )
        return Matchup(own > other > 0, other > own > 0)

    def chance(
        self, placed: Sequence[tuple[int | None, PlayerEvent]], settled: Sequence[Matchup] = (), start: int = 0
    ) -> float:
        """Of the Game, with our events placed so and the spots from `start` on still to be revealed."""
        matchups = [
            self.matchup(position, tuple([event for spot, event in placed if spot == position]))
            for position in range(start, STARTERS)
        ]
        shootouts = [spot for spot, _ in (*placed, *self.reading.other.markers)].count(BENCH_SPOT)
        return self.reading.chance_of([*settled, *matchups, *[self.shootout] * shootouts])

    def best_placing(self, hand: Sequence[PlayerEvent]) -> tuple[float, Sequence[int | None]]:
        def prospects(spots: Sequence[int | None]) -> tuple[float, float]:
            placed = list(zip(spots, hand, strict=True))
            # Between placings that our guesses cannot tell apart, the one that leaves the closest matchups safest.
            margins = [self._safety(spot, event) for spot, event in placed if spot is not None and spot < STARTERS]
            return self.chance(placed) + 0.01 * fsum(margins), self.chance(placed)

        options: list[Sequence[int | None]] = [targets(it, self.reading.stats, self.ours) or (None,) for it in hand]
        spots = max(product(*options), key=prospects)
        return prospects(spots)[1], spots

    def _safety(self, position: int, event: PlayerEvent) -> float:
        after, before = self.margin(position, (event,), ()), self.margin(position, (), ())
        return after / (abs(after) + 0.2) - before / (abs(before) + 0.2)


def place(prompt: PlaceEvents, reading: Reading) -> Advice:
    floor, hand = _Floor(reading, markers_are_down=bool(reading.other.markers)), events_of(prompt.hand)
    chance, spots = floor.best_placing(hand)
    placed = [
        f"{event.name} on {'the bench' if spot == BENCH_SPOT else floor.ours[spot].name}"
        for spot, event in zip(spots, hand, strict=True)
        if spot is not None
    ]
    if not placed:
        return Advice(list(spots), "Neither card has a target under this Win Condition.")
    return Advice(list(spots), f"With {' and '.join(placed)} you have the best chance of the Game, {about(chance)}.")


def analyst(_prompt: Choose, reading: Reading) -> Advice:
    floor, hand = _Floor(reading, markers_are_down=False), events_of(reading.own.hand)

    def redrawn(place: int) -> float:
        kept = [*hand[:place], *hand[place + 1 :]]
        return fsum(share * floor.best_placing([*kept, event])[0] for event, share in floor.pile.items())

    now, after = floor.best_placing(hand)[0], [redrawn(place) for place in range(len(hand))]
    if max(after) - now > reading.ability_reserve(REDRAW):
        place = after.index(max(after))
        return Advice(place, f"A new card for {hand[place].name} should lift your chance to {about(max(after))}.")
    return Advice(None, "A new card would gain too little here, so save the redraw.")


def cancel(prompt: Choose, reading: Reading) -> Advice:
    floor, (spot, shown) = _Floor(reading, markers_are_down=True), prompt.about
    placed = [(at, PLAYER_EVENTS[key]) for at, key in reading.own.markers if key]

    def standing(cancelled: int | None, seat: int) -> Events:
        return tuple(events_of([key for at, (owner, key) in enumerate(shown) if at != cancelled and owner == seat]))

    def chance(cancelled: int | None) -> float:
        ours, theirs = standing(cancelled, reading.seat), standing(cancelled, 1 - reading.seat)
        if spot == BENCH_SPOT:
            return reading.chance_of([floor.shootout] * len(ours + theirs))
        margin = floor.margin(spot, ours, theirs)
        return floor.chance(placed, [Matchup(margin > 0, margin < 0, floor.points(spot))], spot + 1)

    def value(cancelled: int | None) -> float:
        broken = standing(cancelled, 1 - reading.seat).count(ANKLE_BREAKER) if reading.games_left else 0
        to_come = PLAYER_EVENTS_TO_COME * (BENCH_SPOT - spot) / (2 * STARTERS)
        cost = 0 if cancelled is None else reading.reserve(TIMEOUT, reading.own.timeouts, to_come)
        return chance(cancelled) - ANKLE_BREAKER_GAIN * broken - cost

    best = max(prompt.options, key=value)
    if best is None:
        where = "here" if spot == BENCH_SPOT else f"at {POSITIONS[spot]}"
        return Advice(None, f"No card {where} changes the Game enough to be worth the Timeout.")
    name = PLAYER_EVENTS[shown[best][1]].name
    return Advice(best, f"Cancelling {name} lifts your chance from {about(chance(None))} to {percent(chance(best))}.")
