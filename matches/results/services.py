"""Logging a result, and everything that can happen to it afterwards.

A result counts once both GMs stand behind it. From then on a correction or a deletion is only a proposal, and the
result stands until the other GM agrees.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

import msgspec
from django.db import transaction

from accounts.inbox import notify
from accounts.models import GM
from matches.leagues.progress import advance, require_open
from matches.models import Change, Fixture, League, Ledger, LoggedResult, Party, Season, Series
from matches.records.keeping import batches, recount
from matches.results import storing
from matches.results.authority import Authority, speaker
from matches.results.scorecards import Scorecard, checked, differences, headline
from matches.results.storing import NewResult, card_of, series_of
from rules.errors import Refusal

Consent, Proposal = Party.Consent, LoggedResult.Proposal
LONGEST_REASON = 300
DELETED = "This result has been deleted."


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
        _require_of_league(league, gms, card)
        card = replace(card, format=card.format or league.format)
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
        (result,) = storing.store(by=by, new=[NewResult(gms, card, consents)], league=league, action="logged it")
        ask = "Confirm or dispute it." if Consent.AWAITED in consents else "You can dispute it."
        _tell(by, result, f"{by} logged {headline(card, gms)}. {ask}")
    if fixture:
        _fill(fixture, result)
    recount([series_of(result).pk])
    return _fresh(result)


@transaction.atomic
def report(*, series: Series, by: GM) -> LoggedResult:
    """Puts a finished Series that one GM's device recorded to the other GM, as if it had been logged."""
    Ledger.hold()
    one, other = (seat.gm for seat in series.seats.select_related("gm"))
    result = storing.adopt(by=by, series=series, consents=Authority(by).first_consents((one, other)))
    _restate(result)
    recount([series.pk])
    result = _fresh(result)
    _tell(by, result, f"{by} recorded {headline(card_of(result), result.gms)}. Confirm or dispute it.")
    return result


def _require_of_league(league: League, gms: Sequence[GM], card: Scorecard) -> None:
    if league.memberships.filter(gm__in=gms).count() < 2:
        raise Refusal(f"{gms[0]} and {gms[1]} are not both in {league}.")
    if card.game != league.game:
        raise Refusal(f"{league} plays another game.")


def _fill(fixture: Fixture, result: LoggedResult) -> None:
    fixture.refresh_from_db()
    if fixture.series_id == result.series_id:
        return
    require_open(fixture)
    if {*fixture.gm_ids} != {gm.pk for gm in result.gms}:
        raise Refusal(f"This fixture is {fixture}.")
    if Fixture.objects.filter(series=result.series).exists():
        raise Refusal("That Series has settled another fixture already.")
    Fixture.objects.filter(pk=fixture.pk).update(series=result.series)
    LoggedResult.objects.filter(pk=result.pk).update(league=fixture.season.league)


def _twins(by: GM, gms: tuple[GM, GM], card: Scorecard) -> list[LoggedResult]:
    """Results that this one may repeat, the likeliest first. A Series can run past midnight, or be misremembered."""
    day = timedelta(days=1)
    near = LoggedResult.objects.visible_to(by).filter(
        game=card.game, series__played_on__range=(card.played_on - day, card.played_on + day), parties__gm=gms[0]
    )
    ranked = []
    for twin in near.filter(parties__gm=gms[1]).in_full():
        theirs = card_of(twin) if twin.gms == gms else card_of(twin).turned()
        same_score, same_day = theirs.written_score == card.written_score, theirs.played_on == card.played_on
        unanswered = any(party.consent != Consent.GIVEN for party in Authority(by).own_parties(twin))
        if (same_score and (same_day or twin.logged_by != by)) or (same_day and unanswered):
            ranked.append(((not same_score, not unanswered, not same_day, twin.pk), twin))
    return [twin for _, twin in sorted(ranked, key=lambda pair: pair[0])]


def _merge(authority: Authority, twin: LoggedResult, card: Scorecard) -> LoggedResult:
    """A second account of a Series confirms the first or, if its score differs, corrects it."""
    by, first = authority.by, card_of(twin)
    if card.written_score != first.written_score:
        decks = (card.decks[0] or first.decks[0], card.decks[1] or first.decks[1])
        filled = replace(card, format=card.format or first.format, decks=decks, note=card.note or first.note)
        return correct(by=by, result=twin, card=filled)
    for party in twin.parties.all():
        if authority.speaks_for(party.gm):
            party.consent = Consent.GIVEN
        elif party.consent == Consent.AWAITED and authority.organises(twin.gms):
            party.consent = Consent.PRESUMED
        party.save()
    Change.objects.create(result=twin, by=by, action="logged it too", detail=card.note)
    _restate(twin)
    if not twin.counts:
        _tell(by, twin, f"{by} logged {headline(first, twin.gms)} too. It counts once.")
    # What only the second account has is offered as a correction, since it changes the other GM's figures.
    fuller = replace(
        first,
        format=first.format or card.format,
        decks=(first.decks[0] or card.decks[0], first.decks[1] or card.decks[1]),
        games=first.games or card.games,
    )
    twin = _fresh(twin)
    if fuller != first and not twin.proposal and Authority(by, twin.league).may_change(twin):
        return correct(by=by, result=twin, card=fuller)
    return twin


@transaction.atomic
def confirm(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    """Agrees to a result, or to the change that is proposed to it."""
    result = _held(result, seen)
    own = Authority(by).own_parties(result)
    if any(party.asked for party in own):
        return _agree_to_proposal(by, result, own)
    if all(party.consent == Consent.GIVEN for party in own):
        raise Refusal("This result is not waiting for you.")
    _answer(by, [result], Consent.GIVEN, "confirmed it")
    _tell(by, result, f"{by} confirmed {headline(card_of(result), result.gms)}.")
    return _fresh(result)


@transaction.atomic
def dispute(*, by: GM, result: LoggedResult, reason: str = "", seen: int | None = None) -> LoggedResult:
    """Stops a result from counting; or turns down the change that is proposed to it, and leaves it standing."""
    result, reason = _held(result, seen), reason.replace("\0", "").strip()
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A reason may have up to {LONGEST_REASON} characters.")
    own, title = Authority(by).own_parties(result), headline(card_of(result), result.gms)
    if any(party.asked for party in own):
        Change.objects.create(result=result, by=by, action=f"turned down the {result.proposal}", detail=reason)
        _tell(by, result, f"{by} turned down the {result.proposal} of {title}. {reason}")
        _propose(result, None)
    elif any(party.consent in (Consent.AWAITED, Consent.PRESUMED) for party in own):
        _answer(by, [result], Consent.REFUSED, "disputed it", reason)
        _tell(by, result, f"{by} disputes {title}. {reason}")
    elif any(party.consent == Consent.REFUSED for party in own):
        raise Refusal("You have disputed this result already.")
    else:
        raise Refusal("You can dispute only a result of yours that you have not agreed to. Correct it instead.")
    return _fresh(result)


@transaction.atomic
def answer_all(*, by: GM, logged_by: GM, agree: bool, seen: int | None = None) -> int:
    """Confirms, or disputes, every result of one logger that waits for this GM. Proposals are answered one by one."""
    Ledger.hold()
    awaited = Party.objects.answered_by(by).filter(consent=Consent.AWAITED).values("result")
    waiting = LoggedResult.objects.filter(pk__in=awaited, logged_by=logged_by, series__isnull=False, proposal="")
    results = list((waiting if seen is None else waiting.filter(revision__lte=seen)).select_related("logged_by"))
    verb = "confirmed" if agree else "disputed"
    _answer(by, results, Consent.GIVEN if agree else Consent.REFUSED, f"{verb} it")
    if results:
        notify(gm=logged_by, text=f"{by} {verb} {len(results):,} of your results.", url=by.get_absolute_url())
    return len(results)


def _answer(by: GM, results: Sequence[LoggedResult], consent: str, action: str, detail: str = "") -> None:
    for batch in batches(results):
        Party.objects.answered_by(by).filter(result__in=batch).update(consent=consent)
        Change.objects.bulk_create(Change(result=result, by=by, action=action, detail=detail) for result in batch)
        _restate(*batch)
    recount([result.series_id for result in results if result.series_id])


@transaction.atomic
def correct(*, by: GM, result: LoggedResult, card: Scorecard, seen: int | None = None) -> LoggedResult:
    result = _held(result, seen)
    asked = _asked_about_a_change(by, result)
    old, card = card_of(result), checked(replace(card, game=result.game))
    if card == old:
        raise Refusal("Nothing was changed.")
    changes, title = differences(old, card, result.gms), headline(old, result.gms)
    if replace(card, note=old.note) == old:
        LoggedResult.objects.filter(pk=result.pk).update(note=card.note)
        Change.objects.create(result=result, by=by, action="changed the note", detail=changes)
    elif series_of(result).has_log:
        raise Refusal("This Series was recorded move by move, so only its note can be changed. It can be deleted.")
    elif result.counts and asked:
        _propose(result, by, Proposal.CORRECTION, asked, card)
        Change.objects.create(result=result, by=by, action="proposed a correction", detail=changes)
        _tell(by, result, f"{by} proposes a correction to {title} ({changes}).")
    else:
        _set_consent(Authority(by).own_parties(result), Consent.GIVEN)
        _set_consent(asked, Consent.AWAITED)
        Change.objects.create(result=result, by=by, action="corrected it", detail=changes)
        _tell(by, result, f"{by} corrected {title} ({changes}).")
        _rewrite(by, result, card)
    return _fresh(result)


@transaction.atomic
def delete(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    result = _held(result, seen)
    asked = [party for party in _asked_about_a_change(by, result) if result.counts or party.consent == Consent.GIVEN]
    title = headline(card_of(result), result.gms)
    if asked:
        _propose(result, by, Proposal.DELETION, asked)
        Change.objects.create(result=result, by=by, action="proposed to delete it")
        _tell(by, result, f"{by} proposes to delete {title}.")
    else:
        Change.objects.create(result=result, by=by, action="deleted it", detail=title)
        _tell(by, result, f"{by} deleted {title}.")
        _remove(result)
    return _fresh(result)


@transaction.atomic
def withdraw_proposal(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    result = _held(result, seen)
    if result.proposed_by != by:
        raise Refusal("You have proposed no change to this result.")
    Change.objects.create(result=result, by=by, action=f"withdrew the {result.proposal}")
    _propose(result, None)
    return _fresh(result)


def _asked_about_a_change(by: GM, result: LoggedResult) -> list[Party]:
    authority = Authority(by, result.league)
    if not authority.may_change(result):
        raise Refusal("Only its GMs, or their league's organiser, can change a result.")
    return authority.must_ask(result)


def _agree_to_proposal(by: GM, result: LoggedResult, own: Sequence[Party]) -> LoggedResult:
    title = headline(card_of(result), result.gms)
    Party.objects.filter(pk__in=[party.pk for party in own]).update(asked=False)
    Change.objects.create(result=result, by=by, action=f"agreed to the {result.proposal}")
    _tell(by, result, f"{by} agreed to the {result.proposal} of {title}.")
    if not Party.objects.filter(result=result, asked=True).exists():
        proposer = result.proposed_by or by
        if card := storing.proposed_card(result):
            _set_consent([*own, *Authority(proposer).own_parties(result)], Consent.GIVEN)
            _rewrite(proposer, result, card)
        else:
            _remove(result)
    return _fresh(result)


def _propose(
    result: LoggedResult, by: GM | None, what: str = "", asked: Iterable[Party] = (), card: Scorecard | None = None
) -> None:
    """Replaces any earlier proposal. With no proposer, it only clears that."""
    Party.objects.filter(result=result).update(asked=False)
    Party.objects.filter(pk__in=[party.pk for party in asked]).update(asked=True)
    LoggedResult.objects.filter(pk=result.pk).update(
        proposal=what, proposed_by=by, proposed_card=msgspec.to_builtins(card), revision=storing.next_revision()
    )


def _rewrite(by: GM, result: LoggedResult, card: Scorecard) -> None:
    storing.rewrite(by=by, result=result, card=card)
    _propose(result, None)
    _restate(result)
    recount([series_of(result).pk])


def _remove(result: LoggedResult) -> None:
    _propose(result, None)
    series = Series.objects.filter(pk=series_of(result).pk)
    series.update(status=Series.Status.STOPPED, winner=None)
    seasons = list(Season.objects.filter(fixtures__series__in=series))
    recount([series_of(result).pk])
    series.delete()
    for season in seasons:
        advance(season)


def _set_consent(parties: Iterable[Party], consent: str) -> None:
    Party.objects.filter(pk__in=[party.pk for party in parties]).update(consent=consent)


def _restate(*results: LoggedResult) -> None:
    """Gives each Series the status that its GMs' consents amount to."""
    consents: dict[int, list[str]] = {result.pk: [] for result in results}
    for pk, consent in Party.objects.filter(result__in=consents).values_list("result", "consent"):
        consents[pk].append(consent)
    alike: dict[tuple[GM, tuple[str, ...]], list[int | None]] = {}
    for result in results:
        alike.setdefault((result.logged_by, (*consents[result.pk],)), []).append(result.series_id)
    for (logged_by, pair), ids in alike.items():
        Series.objects.filter(pk__in=ids).update(**storing.standing(pair, logged_by))


def _held(result: LoggedResult, seen: int | None) -> LoggedResult:
    """The result as it is now, which nobody else can change until this transaction ends."""
    Ledger.hold()
    result = _fresh(result)
    if result.series is None:
        raise Refusal(DELETED)
    if seen is not None and seen < result.revision:
        raise Refusal("This result has changed since you saw it. Look again.")
    return result


def _fresh(result: LoggedResult) -> LoggedResult:
    return LoggedResult.objects.in_full().get(pk=result.pk)


def _tell(by: GM, result: LoggedResult, text: str) -> None:
    for gm in {*map(speaker, result.gms), result.logged_by} - {by}:
        notify(gm=gm, text=text.strip(), url=result.get_absolute_url())


# What can be done to a result with one press, by the name of its route.
DEEDS: dict[str, Callable[..., LoggedResult]] = {
    "confirm": confirm,
    "dispute": dispute,
    "delete": delete,
    "withdraw": withdraw_proposal,
}
