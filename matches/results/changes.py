"""Confirming, disputing, correcting and deleting a logged result.

A result counts once both GMs stand behind it. From then on a correction or a deletion is only a proposal, and the
result stands until the other GM agrees.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
from matches.results.authority import Authority, speaker
from matches.results.scorecards import Scorecard, checked, differences, headline
from matches.results.state import fresh, held, restate, tell
from matches.results.storing import card_of, series_of
from matches.results.terms import on_league_terms
from rules.errors import Refusal

Consent, Proposal = Party.Consent, LoggedResult.Proposal
UNANSWERED = (Consent.AWAITED, Consent.PRESUMED)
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
    """Stops a result from counting, whatever is proposed to it."""
    result, reason = held(result, seen), _checked_reason(reason)
    consents = {party.consent for party in Authority(by).own_parties(result)}
    if Consent.REFUSED in consents:
        raise Refusal("You have disputed this result already.")
    if consents.isdisjoint(UNANSWERED):
        raise Refusal("You can dispute only a result of yours that you have not agreed to. Correct it instead.")
    _answer(by, [result], Consent.REFUSED, "disputed it", reason)
    tell(by, result, f"{by} disputes {headline(card_of(result), result.gms)}. {reason}")
    return fresh(result)


@transaction.atomic
def decline_proposal(*, by: GM, result: LoggedResult, reason: str = "", seen: int | None = None) -> LoggedResult:
    """Turns down the change that is proposed to a result, and leaves it standing."""
    result, reason = held(result, seen), _checked_reason(reason)
    if not any(party.asked for party in Authority(by).own_parties(result)):
        raise Refusal("No change to this result is waiting for you.")
    Change.objects.create(result=result, by=by, action=f"turned down the {result.proposal}", detail=reason)
    tell(by, result, f"{by} turned down the {result.proposal} of {headline(card_of(result), result.gms)}. {reason}")
    clear_proposals(result)
    return fresh(result)


def _checked_reason(reason: str) -> str:
    reason = reason.replace("\0", "").strip()
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A reason may have up to {LONGEST_REASON} characters.")
    return reason


@transaction.atomic
def answer_all(*, by: GM, logged_by: GM, agree: bool, consent: str = "", seen: int | None = None) -> int:
    """Confirms, or disputes, every result of one logger that this GM has not answered, or those with this `consent`.

    One to which a change is proposed can be confirmed only on its own.
    """
    Ledger.hold()
    unanswered = Party.objects.answered_by(by).filter(consent__in=[one for one in UNANSWERED if consent in ("", one)])
    waiting = LoggedResult.objects.filter(pk__in=unanswered.values("result"), logged_by=logged_by, series__isnull=False)
    if agree:
        waiting = waiting.filter(proposal="")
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
    asked = _authority_over(by, result).must_ask(result)
    old, card = card_of(result), checked(replace(card, game=result.game))
    if card == old:
        raise Refusal("Nothing was changed.")
    if result.league and card.format != old.format:
        card = on_league_terms(result.league, card)
    changes, title = differences(old, card, result.gms), headline(old, result.gms)
    if replace(card, note=old.note) == old:
        LoggedResult.objects.filter(pk=result.pk).update(note=card.note)
        Change.objects.create(result=result, by=by, action="changed the note", detail=changes)
    elif series_of(result).has_log:
        raise Refusal("This Series was recorded move by move, so only its note can be changed. It can be deleted.")
    elif result.counts and asked:
        # The note needs nobody's agreement.
        LoggedResult.objects.filter(pk=result.pk).update(note=card.note)
        propose(by, Proposal.CORRECTION, {result: asked}, card)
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
    title = headline(card_of(result), result.gms)
    if asked := asked_about_deleting(by, result):
        propose(by, Proposal.DELETION, {result: asked})
        Change.objects.create(result=result, by=by, action="proposed to delete it")
        tell(by, result, f"{by} proposes to delete {title}.")
    else:
        Change.objects.create(result=result, by=by, action="deleted it", detail=title)
        tell(by, result, f"{by} deleted {title}.")
        remove(result)
    return fresh(result)


@transaction.atomic
def withdraw_proposal(*, by: GM, result: LoggedResult, seen: int | None = None) -> LoggedResult:
    result = held(result, seen)
    if result.proposed_by != by:
        raise Refusal("You have proposed no change to this result.")
    Change.objects.create(result=result, by=by, action=f"withdrew the {result.proposal}")
    clear_proposals(result)
    return fresh(result)


def asked_about_deleting(by: GM, result: LoggedResult) -> list[Party]:
    return _authority_over(by, result).must_ask_to_delete(result)


def _authority_over(by: GM, result: LoggedResult) -> Authority:
    authority = Authority(by, result.league)
    if not authority.may_change(result):
        raise Refusal("Only its GMs, or their league's organiser, can change a result.")
    return authority


def _agree_to_proposal(by: GM, result: LoggedResult, own: Sequence[Party]) -> LoggedResult:
    title, proposer = headline(card_of(result), result.gms), result.proposed_by or by
    Party.objects.filter(pk__in=[party.pk for party in own]).update(asked=False, agreed=True)
    Change.objects.create(result=result, by=by, action=f"agreed to the {result.proposal}")
    tell(by, result, f"{by} agreed to the {result.proposal} of {title}.")
    # Since it was proposed, a GM may have answered the result, left the league, or claimed a guest's side.
    result = fresh(result)
    authority = Authority(proposer, result.league)
    if missing := [party for party in authority.must_ask(result) if not party.agreed]:
        for party in (party for party in missing if not party.asked):
            Party.objects.filter(pk=party.pk).update(asked=True)
            LoggedResult.objects.filter(pk=result.pk).update(revision=storing.next_revision())
            text = f"{proposer} proposes a {result.proposal} of {title}, and it waits for you."
            notify(gm=speaker(party.gm), text=text, url=result.get_absolute_url(), by=proposer)
    elif card := storing.proposed_card(result):
        _set_consent([one for one in result.parties.all() if one.agreed or authority.speaks_for(one.gm)], Consent.GIVEN)
        _rewrite(proposer, result, card)
    else:
        remove(result)
    return fresh(result)


def propose(by: GM, what: str, asked: Mapping[LoggedResult, Iterable[Party]], card: Scorecard | None = None) -> None:
    """Replaces any earlier proposal to each of these results. The caller holds the ledger, and writes the trail."""
    clear_proposals(*asked)
    Party.objects.filter(pk__in=[party.pk for parties in asked.values() for party in parties]).update(asked=True)
    LoggedResult.objects.filter(pk__in=[result.pk for result in asked]).update(
        proposal=what, proposed_by=by, proposed_card=msgspec.to_builtins(card)
    )


def clear_proposals(*results: LoggedResult) -> None:
    Party.objects.filter(result__in=results).update(asked=False, agreed=False)
    LoggedResult.objects.filter(pk__in=[result.pk for result in results]).update(
        proposal="", proposed_by=None, proposed_card=None, revision=storing.next_revision()
    )


def _rewrite(by: GM, result: LoggedResult, card: Scorecard) -> None:
    storing.rewrite(by=by, result=result, card=card)
    clear_proposals(result)
    restate(result)
    recount([series_of(result).pk])


def remove(*results: LoggedResult) -> None:
    """Deletes their Series without asking anyone. The caller holds the ledger, and writes the trail."""
    clear_proposals(*results)
    ids = [result.series_id for result in results if result.series_id]
    series = Series.objects.filter(pk__in=ids)
    series.update(status=Series.Status.STOPPED, winner=None)
    seasons = set(Season.objects.filter(fixtures__series__in=ids))
    recount(ids)
    series.delete()
    for season in seasons:
        advance(season)


def _set_consent(parties: Iterable[Party], consent: str) -> None:
    Party.objects.filter(pk__in=[party.pk for party in parties]).update(consent=consent)


# What can be done to a result with one press, by the name of its route.
DEEDS: dict[str, Callable[..., LoggedResult]] = {
    "confirm": confirm,
    "dispute": dispute,
    "decline": decline_proposal,
    "delete": delete,
    "withdraw": withdraw_proposal,
}
