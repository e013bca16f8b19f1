"""A deck's record, and a card's. Exhibitions count for neither."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from cards.models import Card
from decks.models import Deck
from matches.models import Matchup, Outcome, Series
from matches.records.players import PlayerRecord, top_players
from matches.records.scope import Scope
from matches.records.tallies import LATEST_FIRST, LOST, WON, Pair, Split, split_by, splits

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
    scope = Scope(deck.game)
    # Not by game, whose index would tempt SQLite away from the deck's.
    outcomes = Outcome.objects.filter(deck=deck)
    totals = outcomes.aggregate(w=WON, l=LOST, gw=Sum("games_won", default=0), gl=Sum("games_lost", default=0))
    across = Outcome.objects.filter(series__in=outcomes.values("series")).exclude(deck=deck)
    return DeckRecord(
        series=(totals["w"], totals["l"]),
        games=(totals["gw"], totals["gl"]),
        form=list(outcomes.order_by(*LATEST_FIRST).select_related("opponent")[:10])[::-1],
        by_kind=split_by(outcomes, "kind", dict(Series.Kind.choices)),
        against_decks=[Split(one.name, one.lost, one.won) for one in split_by(across, "deck_name")[:SHOWN]],
        players=top_players(outcomes, scope.scoring.most_games, SHOWN),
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
    counted = Matchup.objects.filter(game__series__status=Series.Status.FINISHED).exclude(
        game__series__kind=Series.Kind.EXHIBITION
    )
    games, points, tied = [0, 0], 0, 0
    decided: list[tuple[str, str, str, bool, int]] = []
    for seat in (0, 1):
        columns = ("position", "stat", f"player_{1 - seat}", f"points_{seat}", f"points_{1 - seat}", "game__winner")
        rows = counted.filter(**{f"card_{seat}": card.pk}).order_by().values_list(*columns).annotate(Count("id"))
        for position, stat, against, own, other, winner, count in rows:
            games[winner != seat] += count
            points += own * count
            if own == other:
                tied += count
            else:
                decided.append((position, stat.replace("_", " ").capitalize(), against, own > other, count))
    by_position = splits((row[0], *row[3:]) for row in decided)
    return CardRecord(
        matchups=(sum(one.won for one in by_position), sum(one.lost for one in by_position)),
        tied=tied,
        points=points,
        games=(games[0], games[1]),
        by_position=by_position,
        by_stat=splits((row[1], *row[3:]) for row in decided),
        against_players=splits(row[2:] for row in decided)[:SHOWN],
    )
