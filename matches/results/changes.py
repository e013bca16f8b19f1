"""Confirming, disputing, correcting and deleting a logged result.

A result counts once both GMs stand behind it. From then on a correction or a deletion is only a proposal, and the
result stands until the other GM agrees.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import msgspec
from django.db import transaction

from accounts.inbox import notify
from accounts.models import GM
from matches.batching import batches
from matches.leagues.progress import advance
from matches.models import Change, Ledger, LoggedResult, Party, Season, Series
from matches.records.keeping import recount
from matches.results import storing
from matches.results.authority import Authority
from matches.results.scorecards import Scorecard, checked, differences, headline
from matches.results.state import fresh, held, restate, tell
from matches.results.storing import card_of, series_of
from rules.errors import Refusal

Consent, Proposal = Party.Consent, LoggedResult.Proposal
LONGEST_REASON = 300


@transaction.atomic
def confirm(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    """Agrees to a result, or to the change that is proposed to it."""
    result = held(result, seen)
    own = Authority(by).own_parties(result)
    if any(party.asked for party in own):
        return _agree_to_proposal(by, result, own)
    if all(party.consent == Consent.GIVEN for party in own):
        raise Refusal("This result is not waiting for you.")
    _answer(by, [result], Consent.GIVEN, "confirmed it")
    tell(by, result, f"{by} confirmed {headline(card_of(result), result.gms)}.")
    return fresh(result)


@transaction.atomic
def dispute(*, by: GM, result: LoggedResult, reason: str = "", seen: int | None = None) -> LoggedResult:
    """Stops a result from counting; or turns down the change that is proposed to it, and leaves it standing."""
    result, reason = held(result, seen), reason.replace("\0", "").strip()
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A reason may have up to {LONGEST_REASON} characters.")
    own, title = Authority(by).own_parties(result), headline(card_of(result), result.gms)
    if any(party.asked for party in own):
        Change.objects.create(result=result, by=by, action=f"turned down the {result.proposal}", detail=reason)
        tell(by, result, f"{by} turned down the {result.proposal} of {title}. {reason}")
        _propose(result, None)
    elif any(party.consent in (Consent.AWAITED, Consent.PRESUMED) for party in own):
        _answer(by, [result], Consent.REFUSED, "disputed it", reason)
        tell(by, result, f"{by} disputes {title}. {reason}")
    elif any(party.consent == Consent.REFUSED for party in own):
        raise Refusal("You have disputed this result already.")
    else:
        raise Refusal("You can dispute only a result of yours that you have not agreed to. Correct it instead.")
    return fresh(result)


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
        notify(gm=logged_by, text=f"{by} {verb} {len(results):,} of your results.", url=by.get_absolute_url(), by=by)
    return len(results)


def _answer(by: GM, results: Sequence[LoggedResult], consent: str, action: str, detail: str = "") -> None:
    for batch in batches(results):
        Party.objects.answered_by(by).filter(result__in=batch).update(consent=consent)
        Change.objects.bulk_create(Change(result=result, by=by, action=action, detail=detail) for result in batch)
        restate(*batch)
    recount([result.series_id for result in results if result.series_id])


@transaction.atomic
def correct(*, by: GM, result: LoggedResult, card: Scorecard, seen: int | None = None) -> LoggedResult:
    result = held(result, seen)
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
        tell(by, result, f"{by} proposes a correction to {title} ({changes}).")
    else:
        _set_consent(Authority(by).own_parties(result), Consent.GIVEN)
        _set_consent(asked, Consent.AWAITED)
        Change.objects.create(result=result, by=by, action="corrected it", detail=changes)
        tell(by, result, f"{by} corrected {title} ({changes}).")
        _rewrite(by, result, card)
    return fresh(result)


@transaction.atomic
def delete(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    result = held(result, seen)
    asked = [party for party in _asked_about_a_change(by, result) if result.counts or party.consent == Consent.GIVEN]
    title = headline(card_of(result), result.gms)
    if asked:
        _propose(result, by, Proposal.DELETION, asked)
        Change.objects.create(result=result, by=by, action="proposed to delete it")
        tell(by, result, f"{by} proposes to delete {title}.")
    else:
        Change.objects.create(result=result, by=by, action="deleted it", detail=title)
        tell(by, result, f"{by} deleted {title}.")
        _remove(result)
    return fresh(result)


@transaction.atomic
def withdraw_proposal(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    result = held(result, seen)
    if result.proposed_by != by:
        raise Refusal("You have proposed no change to this result.")
    Change.objects.create(result=result, by=by, action=f"withdrew the {result.proposal}")
    _propose(result, None)
    return fresh(result)


def _asked_about_a_change(by: GM, result: LoggedResult) -> list[Party]:
    authority = Authority(by, result.league)
    if not authority.may_change(result):
        raise Refusal("Only its GMs, or their league's organiser, can change a result.")
    return authority.must_ask(result)


def _agree_to_proposal(by: GM, result: LoggedResult, own: Sequence[Party]) -> LoggedResult:
    title = headline(card_of(result), result.gms)
    Party.objects.filter(pk__in=[party.pk for party in own]).update(asked=False)
    Change.objects.create(result=result, by=by, action=f"agreed to the {result.proposal}")
    tell(by, result, f"{by} agreed to the {result.proposal} of {title}.")
    if not Party.objects.filter(result=result, asked=True).exists():
        proposer = result.proposed_by or by
        if card := storing.proposed_card(result):
            _set_consent([*own, *Authority(proposer).own_parties(result)], Consent.GIVEN)
            _rewrite(proposer, result, card)
        else:
            _remove(result)
    return fresh(result)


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
    restate(result)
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


# What can be done to a result with one press, by the name of its route.
DEEDS: dict[str, Callable[..., LoggedResult]] = {
    "confirm": confirm,
    "dispute": dispute,
    "delete": delete,
    "withdraw": withdraw_proposal,
}
