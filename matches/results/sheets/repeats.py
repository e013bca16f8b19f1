"""Which of a sheet's results are logged already. Each logged result accounts for one row, so twins stay twins."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from accounts.models import GM
from matches.games import HOSTED
from matches.models import Game, LoggedResult, Party, ResultImport, Seat, Series
from matches.results.storing import NewResult
from matches.results.twins import SLACK, may_repeat

Consent = Party.Consent


@dataclass(frozen=True)
class Account:
    game: str
    day: date
    scores: frozenset[tuple[int, int]]  # each GM's id, and their figure

    @property
    def pair(self) -> tuple[str, frozenset[int]]:
        return self.game, frozenset(gm for gm, _ in self.scores)


@dataclass(frozen=True)
class Logged:
    """A logged result, as it looks to the GM who imports."""

    pk: int
    first: Account
    now: Account | None  # None once it is deleted
    by_another: bool
    visible: bool
    unanswered: bool
    open_to_confirm: bool


@dataclass(frozen=True)
class Repeat:
    of: Logged
    exact: bool
    confirms: bool


def find_repeats(by: GM, results: Sequence[NewResult]) -> list[Repeat | None]:
    """A result is known by what was first logged too, so one that was corrected or deleted does not come back."""
    wanted = [_account(one) for one in results]
    free = {one.pk: one for one in _logged_around(by, wanted)}
    found: list[Repeat | None] = [None] * len(wanted)

    def take(place: int, logged: Logged, exact: bool) -> None:
        agrees = logged.now is not None and logged.now.scores == wanted[place].scores
        found[place] = Repeat(free.pop(logged.pk), exact, agrees and logged.open_to_confirm)

    def free_by(key: Callable[[Logged], Hashable]) -> dict[Hashable, list[Logged]]:
        groups = defaultdict(list)
        for logged in free.values():
            groups[key(logged)].append(logged)
        return groups

    for key in (lambda logged: logged.first, lambda logged: logged.now):
        same = free_by(key)
        for place, account in enumerate(wanted):
            if not found[place] and same.get(account):
                take(place, same[account].pop(), exact=True)
    for same_score in (True, False):
        near = free_by(lambda logged: logged.visible and logged.now and (logged.now.pair, logged.now.day))
        for place, account in enumerate(wanted):
            days = () if found[place] else (account.day, account.day - SLACK, account.day + SLACK)
            twins = (one for day in days for one in near.get((account.pair, day), ()) if one.pk in free)
            if twin := next((one for one in twins if _resembles(account, one, same_score)), None):
                take(place, twin, exact=False)
    return found


def _account(new: NewResult) -> Account:
    scores = frozenset(zip((gm.pk for gm in new.gms), new.card.written_score, strict=True))
    return Account(new.card.game, new.card.played_on, scores)


def _resembles(account: Account, logged: Logged, same_score: bool) -> bool:
    assert logged.now is not None
    return same_score == (account.scores == logged.now.scores) and may_repeat(
        same_score=same_score,
        same_day=account.day == logged.now.day,
        by_another=logged.by_another,
        unanswered=logged.unanswered,
    )


def _logged_around(by: GM, wanted: Sequence[Account]) -> list[Logged]:
    """Only what is between these GMs, on the sheet's dates. What an undo removed may be imported again."""
    if not wanted:
        return []
    gms = {gm for account in wanted for gm, _ in account.scores if gm}
    days = min(one.day for one in wanted) - SLACK, max(one.day for one in wanted) + SLACK
    results = LoggedResult.objects.filter(Q(first_played_on__range=days) | Q(series__played_on__range=days)).exclude(
        series=None, imports__status=ResultImport.Status.UNDONE
    )
    columns = ("series", "game", "first_played_on", "first_score", "logged_by", "proposal", "series__status")
    sides = defaultdict(list)
    for party in Party.objects.filter(gm__in=gms, result__in=results).values(
        "result", "seat", "gm", "gm__host", "consent", *(f"result__{column}" for column in columns)
    ):
        sides[party["result"]].append(party)
    standing, found = _as_they_stand(gms, days), []
    for pk, pair in sorted(sides.items()):
        series, game, day, score, logger, proposal, status = (pair[0][f"result__{column}"] for column in columns)
        own = {party["consent"] for party in pair if by.pk == (party["gm__host"] or party["gm"])}
        found.append(
            Logged(
                pk,
                first=Account(game, day, frozenset((party["gm"], score[party["seat"]]) for party in pair)),
                now=standing.get(series),
                by_another=logger != by.pk,
                visible=bool(own) or logger == by.pk or status == Series.Status.FINISHED,
                unanswered=bool(own - {Consent.GIVEN}),
                open_to_confirm=bool(own & {Consent.AWAITED, Consent.PRESUMED}) and not proposal,
            )
        )
    return found


def _as_they_stand(gms: set[int], days: tuple[date, date]) -> dict[int, Account]:
    seats = Seat.objects.filter(gm__in=gms, series__logged__isnull=False, series__played_on__range=days)
    single = [key for key, game in HOSTED.items() if game.scoring.wins == 1]
    games = Game.objects.filter(series__in=seats.filter(series__game__in=single).values("series"))
    points = {row[0]: row[1:] for row in games.values_list("series", "points_0", "points_1")}
    sides = defaultdict(list)
    columns = ("series", "series__game", "series__played_on", "number", "gm", "wins")
    for series, game, day, seat, gm, wins in seats.values_list(*columns):
        sides[series, game, day].append((gm, points[series][seat] if series in points else wins))
    return {series: Account(game, day, frozenset(pair)) for (series, game, day), pair in sides.items()}
