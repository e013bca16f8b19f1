"""A deck's record, and a card's. Exhibitions count for neither."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import starmap

from django.db.models import QuerySet

from cards.models import Card
from decks.models import Deck
from matches.models import Outcome, Series, Tally
from matches.records.players import PlayerRecord, best_of
from matches.records.tallies import LATEST_FIRST, Pair, Split, splits

Facet = Tally.Facet
SHOWN = 8


@dataclass(frozen=True)
class DeckRecord:
    series: Pair
    games: Pair
    form: list[Outcome]
    by_kind: list[Split]
    against_decks: list[Split]
    players: list[PlayerRecord]


def deck_record(deck: Deck) -> DeckRecord:
    kinds, players = list(_tallies(Facet.DECK_SERIES, deck.pk)), _tallies(Facet.DECK_PLAYER, deck.pk)
    scorers = players.values_list("name", "other", "points", "won", "lost", "deciding_points")
    return DeckRecord(
        series=_total(kinds),
        games=_total(_tallies(Facet.DECK_GAMES, deck.pk)),
        form=list(Outcome.objects.filter(deck=deck).order_by(*LATEST_FIRST).select_related("opponent")[:10])[::-1],
        by_kind=_splits(kinds, lambda kind: Series.Kind(kind).label),
        against_decks=_splits(_tallies(Facet.DECK_AGAINST, deck.pk).order_by("-played", "name")[:SHOWN]),
        players=best_of(starmap(PlayerRecord, scorers), SHOWN),
    )


@dataclass(frozen=True)
class CardRecord:
    matchups: Pair
    tied: int
    points: int
    games: Pair  # that it started
    by_position: list[Split]
    by_stat: list[Split]
    against_players: list[Split]


def card_record(card: Card) -> CardRecord:
    positions = list(_tallies(Facet.CARD_POSITION, card.pk))
    return CardRecord(
        matchups=_total(positions),
        tied=sum(one.played - one.won - one.lost for one in positions),
        points=sum(one.points for one in positions),
        games=_total(_tallies(Facet.CARD_GAMES, card.pk)),
        by_position=_splits(positions),
        by_stat=_splits(_tallies(Facet.CARD_STAT, card.pk), lambda stat: stat.replace("_", " ").capitalize()),
        against_players=_splits(_tallies(Facet.CARD_AGAINST, card.pk))[:SHOWN],
    )


def _tallies(facet: str, subject: int) -> QuerySet[Tally]:
    return Tally.objects.filter(facet=facet, subject=subject)


def _total(tallies: Collection[Tally] | QuerySet[Tally]) -> Pair:
    return sum(one.won for one in tallies), sum(one.lost for one in tallies)


def _splits(tallies: Iterable[Tally], label: Callable[[str], str] = str) -> list[Split]:
    sides = ((label(one.name), won, count) for one in tallies for won, count in ((True, one.won), (False, one.lost)))
    return splits(side for side in sides if side[2])
