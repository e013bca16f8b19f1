"""Logging a result, and counting it once when both GMs log it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import GM
from matches.leagues.progress import require_open
from matches.models import Change, Fixture, League, Ledger, LoggedResult, Party, Series
from matches.records.keeping import recount
from matches.results import storing
from matches.results.authority import Authority
from matches.results.changes import asked_about_deleting, correct, delete
from matches.results.scorecards import Scorecard, checked, headline
from matches.results.state import fresh, held, restate, tell
from matches.results.storing import NewResult, card_of, series_of
from matches.results.terms import on_league_terms
from matches.results.twins import SLACK, may_repeat
from rules.errors import Refusal

Consent = Party.Consent
LOGGED, MOST_AWAITED = "logged it", 50


class AlreadyLogged(Refusal):
    """A question. Log it again with `same_as` this twin, or with `another`."""

    def __init__(self, twin: LoggedResult) -> None:
        super().__init__(
            f"{twin.logged_by} has already logged {headline(card_of(twin), twin.gms)}. Is this the same Series?"
        )
        self.twin = twin


@transaction.atomic
def log_result(
    *,
    by: GM,
    gms: tuple[GM, GM],
    card: Scorecard,
    league: League | None = None,
    fixture: Fixture | None = None,
    same_as: int | None = None,
    another: bool = False,
) -> LoggedResult:
    Ledger.hold()
    league = fixture.season.league if fixture else league
    card, authority = checked(card), Authority(by, league)
    if GM.objects.filter(pk__in=[gm.pk for gm in gms], claimed_by__isnull=False).exists():
        raise Refusal("That guest has just been claimed by a member. Log the Series against the member.")
    consents = authority.first_consents(gms)
    if league:
        if league.memberships.filter(gm__in=gms).count() < 2:
            raise Refusal(f"{gms[0]} and {gms[1]} are not both in {league}.")
        card = on_league_terms(league, card)
    twins = [] if another else _twins(by, gms, card)
    if same_as is not None:
        twin = next((twin for twin in twins if twin.pk == same_as), None)
        if twin is None:
            raise Refusal("The result that this one repeats has changed since. Look again.")
        result = _merge(authority, twin, card if twin.gms == gms else card.turned())
    elif twins:
        raise AlreadyLogged(twins[0])
    else:
        authority.require_room_for(1)
        if Consent.AWAITED in consents:
            _require_patience(by, gms)
        (result,) = storing.store(by=by, new=[NewResult(gms, card, consents)], league=league, action=LOGGED)
        ask = "Confirm or dispute it." if Consent.AWAITED in consents else "You can dispute it."
        tell(by, result, f"{by} logged {headline(card, gms)}. {ask}")
    if fixture:
        _fill(fixture, result)
    recount([series_of(result).pk])
    return fresh(result)


@transaction.atomic
def report(*, series: Series, by: GM, card: Scorecard, another: bool = False) -> LoggedResult:
    """Puts a finished Series that one GM's device recorded to the other GM, as if `card` had been logged."""
    Ledger.hold()
    one, other = (seat.gm for seat in series.seats.select_related("gm"))
    # Each table deals its own Series, so only one that was written down can be a second account of this.
    if not another and (twins := [it for it in _twins(by, (one, other), card) if not series_of(it).has_log]):
        raise AlreadyLogged(twins[0])
    result = storing.adopt(by=by, series=series, consents=Authority(by).first_consents((one, other)))
    restate(result)
    recount([series.pk])
    result = fresh(result)
    tell(by, result, f"{by} recorded {headline(card_of(result), result.gms)}. Confirm or dispute it.")
    return result


def may_move(*, by: GM, result: LoggedResult) -> bool:
    """Whether its opponent can be corrected: only while no other GM stands behind it."""
    written_down = by in result.gms and result.series is not None and not result.series.has_log
    return written_down and result.league_id is None and not asked_about_deleting(by, result)


@transaction.atomic
def move_result(
    *, by: GM, result: LoggedResult, opponent: GM, card: Scorecard, seen: int | None = None, **twin: Any
) -> LoggedResult:
    """Corrects a result's opponent, by deleting it and logging it again. `twin` is as for `log_result`."""
    result = held(result, seen)
    if not may_move(by=by, result=result):
        raise Refusal("Its opponent can be corrected only while no other GM, and no league, stands behind a result.")
    delete(by=by, result=result)
    return log_result(by=by, gms=(by, opponent) if result.gms[0] == by else (opponent, by), card=card, **twin)


def _require_patience(by: GM, gms: Sequence[GM]) -> None:
    """Each result is a notice to its opponent. A sheet of them is one notice, and is not counted here."""
    waiting = Party.objects.filter(gm__in=gms, consent=Consent.AWAITED, result__series__isnull=False).exclude(gm=by)
    if waiting.filter(result__logged_by=by, result__trail__action=LOGGED).count() >= MOST_AWAITED:
        raise Refusal(f"{MOST_AWAITED} of your results are waiting for this GM. Log more once they have answered.")


def _fill(fixture: Fixture, result: LoggedResult) -> None:
    fixture.refresh_from_db()
    if fixture.series_id == result.series_id:
        return
    require_open(fixture)
    if {*fixture.gm_ids} != {gm.pk for gm in result.gms}:
        raise Refusal(f"This fixture is {fixture}.")
    on_league_terms(fixture.season.league, card_of(fresh(result)))
    if Fixture.objects.filter(series=result.series).exists():
        raise Refusal("That Series has settled another fixture already.")
    Fixture.objects.filter(pk=fixture.pk).update(series=result.series)
    LoggedResult.objects.filter(pk=result.pk).update(league=fixture.season.league)


def _twins(by: GM, gms: tuple[GM, GM], card: Scorecard) -> list[LoggedResult]:
    """Results that this one may repeat, the likeliest first."""
    near = LoggedResult.objects.visible_to(by).filter(
        game=card.game, series__played_on__range=(card.played_on - SLACK, card.played_on + SLACK), parties__gm=gms[0]
    )
    ranked = []
    for twin in near.filter(parties__gm=gms[1]).in_full():
        theirs = card_of(twin) if twin.gms == gms else card_of(twin).turned()
        same_score, same_day = theirs.written_score == card.written_score, theirs.played_on == card.played_on
        unanswered = any(party.consent != Consent.GIVEN for party in Authority(by).own_parties(twin))
        if may_repeat(same_score=same_score, same_day=same_day, by_another=twin.logged_by != by, unanswered=unanswered):
            ranked.append(((not same_score, not unanswered, not same_day, twin.pk), twin))
    return [twin for _, twin in sorted(ranked, key=lambda pair: pair[0])]


def _merge(authority: Authority, twin: LoggedResult, card: Scorecard) -> LoggedResult:
    """A second account of a Series confirms the first or, if its score differs, corrects it."""
    by, first = authority.by, card_of(twin)
    if card.written_score != first.written_score:
        return correct(by=by, result=twin, card=replace(card.filled_from(first), note=card.note or first.note))
    for party in twin.parties.all():
        if authority.speaks_for(party.gm):
            party.consent = Consent.GIVEN
        elif party.consent == Consent.AWAITED and authority.organises(twin.gms):
            party.consent = Consent.PRESUMED
        party.save()
    Change.objects.create(result=twin, by=by, action="logged it too", detail=card.note)
    restate(twin)
    if not twin.counts:
        tell(by, twin, f"{by} logged {headline(first, twin.gms)} too. It counts once.")
    # What only the second account has is offered as a correction, since it changes the other GM's figures.
    fuller = first.filled_from(card)
    twin = fresh(twin)
    if fuller != first and not twin.proposal and Authority(by, twin.league).may_change(twin):
        return correct(by=by, result=twin, card=fuller)
    return twin
