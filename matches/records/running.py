"""Keeping the running totals. What a Series adds to them is taken off again when it changes or stops counting."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db import connection

from matches.games import hosted
from matches.models import Matchup, Outcome, Tally
from matches.records.tallies import IN_ORDER, streaks

Facet = Tally.Facet
FIGURES = ("played", "won", "lost", "points", "deciding_points")
OF_DECKS = (Facet.DECK, Facet.DECK_SERIES, Facet.DECK_GAMES, Facet.DECK_AGAINST, Facet.DECK_PLAYER)
Figures = tuple[int, int, int, int, int]


class Key(NamedTuple):
    facet: str
    subject: int
    game: str
    kind: str = ""
    other: int = 0
    name: str = ""


class Start(NamedTuple):
    """One card's side of a Matchup."""

    game: str
    kind: str
    rated: bool
    deck: int | None
    card: int
    player: str
    position: str
    stat: str
    against: str
    scored: int
    conceded: int
    game_won: bool
    deciding: bool


class Changes:
    """Gathers what some Outcomes add to the totals or take from them, and then writes it once."""

    def __init__(self) -> None:
        self._totals: dict[Key, list[int]] = defaultdict(lambda: [0] * len(FIGURES))
        self._streaks: set[tuple[int, str]] = set()

    def add(self, outcomes: Sequence[Outcome], sign: int = 1) -> None:
        """Takes both Outcomes of each Series, while its Matchups exist."""
        sides = {(one.series_id, one.seat): one for one in outcomes}
        for one in outcomes:
            self._count(_of_series(one, sides[one.series_id, 1 - one.seat]), sign)
        for start, times in Counter(_starts(sides)).items():
            self._count(_of_start(start), sign * times)
        self._streaks |= {(one.gm_id, one.game) for one in outcomes if one.between_members}

    def _count(self, parts: Iterable[tuple[Key, Figures]], times: int) -> None:
        for key, figures in parts:
            self._totals[key] = [old + times * new for old, new in zip(self._totals[key], figures, strict=True)]

    def save(self) -> None:
        """The ORM's upsert can only replace a figure, and this one adds to it."""
        table, columns = Tally._meta.db_table, (*Key._fields, "deck_id", *FIGURES)
        upsert = (
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))}) "
            f"ON CONFLICT ({', '.join(Key._fields)}) DO UPDATE SET "
            + ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in FIGURES)
        )
        emptied = f"DELETE FROM {table} WHERE played <= 0 AND " + " AND ".join(f"{name} = %s" for name in Key._fields)
        rows = [(key._replace(facet=str(key.facet)), figures) for key, figures in self._totals.items() if any(figures)]
        with connection.cursor() as cursor:
            cursor.executemany(
                upsert, [(*key, key.subject if key.facet in OF_DECKS else None, *figures) for key, figures in rows]
            )
            cursor.executemany(emptied, [key for key, figures in rows if figures[0] < 0])
        _count_streaks(self._streaks)


def _either(won: bool) -> Figures:
    return 1, int(won), int(not won), 0, 0


def _of_series(own: Outcome, other: Outcome) -> Iterator[tuple[Key, Figures]]:
    game, result = own.game, _either(own.won)
    feats = {Facet.SWEEPS: own.sweep, Facet.COMEBACKS: own.comeback, Facet.DECIDERS: own.decider}
    for kind in ("", own.kind) if own.between_members else ():
        for facet in (Facet.SERIES, *(feat for feat, done in feats.items() if done)):
            yield Key(facet, own.gm_id, game, kind), result
        if own.gm_id < other.gm_id:
            yield Key(Facet.RIVALRY, own.gm_id, game, kind, other.gm_id), result
        if own.deck_id:
            yield Key(Facet.DECK, own.deck_id, game, kind), result
    if own.deck_id:
        yield Key(Facet.DECK_SERIES, own.deck_id, game, name=own.kind), result
        yield Key(Facet.DECK_GAMES, own.deck_id, game), (1, own.games_won, own.games_lost, 0, 0)
        if other.deck_name not in ("", own.deck_name):
            yield Key(Facet.DECK_AGAINST, own.deck_id, game, name=other.deck_name), result


def _starts(sides: dict[tuple[int, int], Outcome]) -> Iterator[Start]:
    """The cards of a game without decks are not the catalogue's, and have no records."""
    last_game = {game: hosted(game).scoring.most_games for game in {one.game for one in sides.values()}}
    ids = {one.series_id for one in sides.values() if hosted(one.game).uses_decks}
    paired = (f"{column}_{seat}" for seat in (0, 1) for column in ("card", "player", "points"))
    columns = ("game__series", "game__number", "game__winner", "position", "stat", *paired)
    for series, number, winner, position, stat, *both in (
        Matchup.objects.filter(game__series__in=ids).order_by().values_list(*columns)
    ):
        for seat, (card, player, scored), (_, against, conceded) in ((0, both[:3], both[3:]), (1, both[3:], both[:3])):
            side = sides[series, seat]
            where = side.game, side.kind, side.rated, side.deck_id
            deciding = number == last_game[side.game]
            yield Start(*where, card, player, position, stat, against, scored, conceded, winner == seat, deciding)


def _of_start(start: Start) -> Iterator[tuple[Key, Figures]]:
    card, game, scored = start.card, start.game, start.scored
    figures = 1, int(scored > start.conceded), int(scored < start.conceded), scored, scored * start.deciding
    yield Key(Facet.CARD_GAMES, card, game), _either(start.game_won)
    yield Key(Facet.CARD_POSITION, card, game, name=start.position), figures
    yield Key(Facet.CARD_STAT, card, game, name=start.stat), figures
    yield Key(Facet.CARD_AGAINST, card, game, name=start.against), figures
    if start.deck:
        yield Key(Facet.DECK_PLAYER, start.deck, game, other=card, name=start.player), figures
    # An unrated Series may have had cards with figures of a GM's own.
    for kind in ("", start.kind) if start.rated else ():
        yield Key(Facet.CARD, card, game, kind), figures


def _count_streaks(whose: Collection[tuple[int, str]]) -> None:
    """A streak is no sum, so it is counted afresh."""
    for gm, game in whose:
        runs = defaultdict(list)
        met = Outcome.objects.filter(gm=gm, game=game, between_members=True).order_by(*IN_ORDER)
        for kind, won in met.values_list("kind", "won"):
            runs[""].append(won)
            runs[kind].append(won)
        own = {"facet": Facet.STREAK, "subject": gm, "game": game}
        Tally.objects.filter(**own).delete()
        Tally.objects.bulk_create(Tally(**own, kind=kind, won=streaks(run).longest[0]) for kind, run in runs.items())
