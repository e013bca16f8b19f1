"""Between a scorecard and the rows of its Series. The caller holds the ledger, and has checked the card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

import msgspec
from django.db.models import Exists, OuterRef, Q

from accounts.models import GM
from decks.models import Deck
from decks.plans import plan_of
from matches.models import Change, Game, League, Ledger, LoggedResult, Party, Seat, Series
from matches.provenance import OWN_FIGURES, cards_with_own_figures
from matches.results.scorecards import GameScore, Scorecard, headline

Consent = Party.Consent


@dataclass(frozen=True)
class NewResult:
    gms: tuple[GM, GM]
    card: Scorecard
    consents: tuple[str, ...]


class DeckFinder:
    """A deck's name links to a stored deck where its GM, or the House, has one that the logger may see."""

    def __init__(self, by: GM) -> None:
        self.by = by
        self.named = cache(self._named)
        self.has_own_figures = cache(lambda deck: bool(cards_with_own_figures(plan_of(deck))))

    def _named(self, gm: GM, game: str, name: str) -> Deck | None:
        if not name:
            return None
        decks = Deck.objects.visible_to(self.by).filter(Q(owner=gm) | Q(owner__kind=GM.Kind.HOUSE), game=game)
        return min(decks.filter(name__iexact=name), key=lambda deck: deck.owner_id != gm.pk, default=None)

    def of(self, card: Scorecard, gms: Sequence[GM]) -> list[Deck | None]:
        return [self.named(gm, card.game, name) for gm, name in zip(gms, card.decks, strict=True)]

    def why_unrated(self, decks: Sequence[Deck | None]) -> str:
        return OWN_FIGURES if any(self.has_own_figures(deck) for deck in decks if deck) else ""


def next_revision() -> int:
    ledger = Ledger.hold()
    ledger.revision += 1
    ledger.save(update_fields=["revision"])
    return ledger.revision


def standing(consents: Sequence[str], logged_by: GM) -> dict[str, object]:
    """A Series' status, and whom it is kept to while it is only one GM's word."""
    if Consent.REFUSED in consents:
        return {"status": Series.Status.DISPUTED, "private_to": logged_by}
    if Consent.AWAITED in consents:
        return {"status": Series.Status.UNCONFIRMED, "private_to": logged_by}
    return {"status": Series.Status.FINISHED, "private_to": None}


def store(*, by: GM, new: Sequence[NewResult], league: League | None, action: str) -> list[LoggedResult]:
    finder, revision = DeckFinder(by), next_revision()
    decks = [finder.of(one.card, one.gms) for one in new]
    every_series = Series.objects.bulk_create(
        Series(
            game=one.card.game,
            kind=Series.Kind.LOGGED,
            why_unrated=finder.why_unrated(pair),
            **_series_fields(one.card),
            **standing(one.consents, by),
        )
        for one, pair in zip(new, decks, strict=True)
    )
    results = LoggedResult.objects.bulk_create(
        LoggedResult(
            series=series,
            logged_by=by,
            league=league,
            note=one.card.note,
            game=one.card.game,
            first_played_on=one.card.played_on,
            first_score=one.card.written_score,
            revision=revision,
        )
        for one, series in zip(new, every_series, strict=True)
    )
    seats, games, parties, trail = [], [], [], []
    for one, pair, series, result in zip(new, decks, every_series, results, strict=True):
        for seat, gm in enumerate(one.gms):
            seats.append(Seat(series=series, number=seat, gm=gm, deck=pair[seat], **_seat_fields(one.card, seat)))
            parties.append(Party(result=result, seat=seat, gm=gm, consent=one.consents[seat]))
        games += _games(series, one.card)
        trail.append(Change(result=result, by=by, action=action, detail=headline(one.card, one.gms)))
    Seat.objects.bulk_create(seats)
    Game.objects.bulk_create(games)
    Party.objects.bulk_create(parties)
    Change.objects.bulk_create(trail)
    return results


def adopt(*, by: GM, series: Series, consents: Sequence[str]) -> LoggedResult:
    seats = list(Seat.objects.filter(series=series))
    first = {"first_played_on": series.played_on, "first_score": [seat.wins for seat in seats]}
    result = LoggedResult.objects.create(
        series=series, logged_by=by, game=series.game, revision=next_revision(), **first
    )
    for seat, consent in zip(seats, consents, strict=True):
        result.parties.create(seat=seat.number, gm_id=seat.gm_id, consent=consent)
    result.trail.create(by=by, action="recorded it at the table")
    return result


def rewrite(*, by: GM, result: LoggedResult, card: Scorecard) -> None:
    series, finder = series_of(result), DeckFinder(by)
    old = list(series.seats.all())
    # A name that is unchanged keeps its deck, which this GM may not be able to see.
    decks = [
        seat.deck if seat.deck_name == name else found
        for seat, name, found in zip(old, card.decks, finder.of(card, result.gms), strict=True)
    ]
    if tuple(seat.deck_name for seat in old) != card.decks:
        Series.objects.filter(pk=series.pk).update(why_unrated=finder.why_unrated(decks))
    Series.objects.filter(pk=series.pk).update(**_series_fields(card))
    for seat, deck in enumerate(decks):
        Seat.objects.filter(series=series, number=seat).update(deck=deck, **_seat_fields(card, seat))
    Game.objects.filter(series=series).delete()
    Game.objects.bulk_create(_games(series, card))
    LoggedResult.objects.filter(pk=result.pk).update(note=card.note)


def link_own_decks(results: Collection[int]) -> None:
    """A logger cannot see an opponent's private deck, so its name is looked up again once that GM has agreed."""
    agreed = Party.objects.filter(result__in=results, consent=Consent.GIVEN)
    own = agreed.filter(result__series=OuterRef("series"), seat=OuterRef("number"))
    seats = Seat.objects.filter(Exists(own), series__logged__in=results, series__seed=None, deck=None)
    finder_of = cache(DeckFinder)
    for seat in seats.exclude(deck_name="").select_related("gm", "series"):
        finder = finder_of(seat.gm)
        if deck := finder.named(seat.gm, seat.series.game, seat.deck_name):
            Seat.objects.filter(pk=seat.pk).update(deck=deck)
            if why := finder.why_unrated([deck]):
                Series.objects.filter(pk=seat.series_id).update(why_unrated=why)


def series_of(result: LoggedResult) -> Series:
    assert result.series is not None
    return result.series


def card_of(result: LoggedResult) -> Scorecard:
    series = series_of(result)
    one, other = series.seats.all()
    games = (GameScore((it.points_0, it.points_1), it.winner, it.home, it.theme) for it in series.games.all())
    decks = (one.deck_name, other.deck_name)
    return Scorecard(
        series.game, series.played_on, (one.wins, other.wins), series.format, decks, (*games,), result.note
    )


def proposed_card(result: LoggedResult) -> Scorecard | None:
    """With the note as it is now."""
    return msgspec.convert(result.proposed_card | {"note": result.note}, Scorecard) if result.proposed_card else None


def _series_fields(card: Scorecard) -> dict[str, object]:
    return {"format": card.format, "winner": card.winner, "played_on": card.played_on}


def _seat_fields(card: Scorecard, seat: int) -> dict[str, object]:
    return {"deck_name": card.decks[seat], "wins": card.score[seat]}


def _games(series: Series, card: Scorecard) -> list[Game]:
    return [
        Game(
            series=series,
            number=number,
            winner=game.winner or 0,
            points_0=game.points[0],
            points_1=game.points[1],
            home=game.home,
            overtime=game.points[0] == game.points[1],
            theme=game.theme,
        )
        for number, game in enumerate(card.games, 1)
    ]
