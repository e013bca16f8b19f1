"""Taking an import back. As with any deletion, a result that another GM stands behind goes only if they agree."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import msgspec
from django.db import transaction
from django.db.models import Count, Prefetch, ProtectedError, QuerySet
from django.urls import reverse

from accounts.guests import name_key
from accounts.inbox import notify
from accounts.models import GM
from matches.batching import batches
from matches.models import Change, KnownName, Ledger, LoggedResult, Membership, Party, ResultImport
from matches.models.results import LoggedResults
from matches.results.authority import Authority, speaker
from matches.results.changes import clear_proposals, propose, remove
from matches.results.sheets.report import Report, Undone
from matches.results.sheets.uploads import report_of
from rules.errors import Refusal

Status, DELETION = ResultImport.Status, LoggedResult.Proposal.DELETION


@transaction.atomic
def undo_import(*, by: GM, upload: ResultImport) -> Undone:
    Ledger.hold()
    if not ResultImport.objects.filter(pk=upload.pk, by=by, status=Status.SAVED).update(status=Status.UNDONE):
        raise Refusal("Only a sheet that you have imported, and not undone, can be undone.")
    asked = _whom_to_ask(by, upload.results.exclude(series=None))
    going = [result for result, parties in asked.items() if not parties]
    staying = {result: parties for result, parties in asked.items() if parties}
    _remove(by, going, "undid its import")
    _propose_deletion(by, staying)
    for batch in batches(going):
        # With nothing on its trail but the import and its undoing, a result leaves no trace.
        untouched = LoggedResult.objects.filter(pk__in=[one.pk for one in batch]).alias(lines=Count("trail"))
        LoggedResult.objects.filter(pk__in=list(untouched.filter(lines__lte=2).values_list("pk", flat=True))).delete()
    for gm, count in Counter(gm for one in going for gm in {*map(speaker, one.gms)} - {by}).items():
        notify(gm=gm, text=f"{by} took back {count:,} imported Series of yours.", url=reverse("results"), by=by)
    _tell_of_proposal(upload, Counter(gm for parties in staying.values() for gm in {speaker(it.gm) for it in parties}))
    report = report_of(upload)
    _forget_names(by, report)
    report.undone = Undone(len(going), len(staying))
    upload.status, upload.report = Status.UNDONE, msgspec.to_builtins(report)
    upload.save(update_fields=["report"])
    return report.undone


def imports_naming(gm: GM) -> QuerySet[ResultImport]:
    theirs = Party.objects.answered_by(gm).values("result__imports")
    return ResultImport.objects.filter(pk__in=theirs).defer("content", "report")


def deletions_for(gm: GM, upload: ResultImport) -> LoggedResults:
    """The results of an undone import whose deletion waits for this GM."""
    asked = Party.objects.answered_by(gm).filter(asked=True).values("result")
    proposed = LoggedResult.objects.filter(proposal=DELETION, proposed_by=upload.by, pk__in=asked)
    return proposed.filter(imports=upload, imports__status=Status.UNDONE)


@transaction.atomic
def answer_deletions(*, by: GM, upload: ResultImport, agree: bool) -> int:
    Ledger.hold()
    results = list(deletions_for(by, upload))
    action = "agreed to the deletion" if agree else "turned down the deletion"
    for batch in batches(results):
        Party.objects.answered_by(by).filter(result__in=batch).update(asked=False, agreed=agree)
        if agree:
            _ask_the_rest(upload, batch)
        waiting = set(Party.objects.filter(result__in=batch, asked=True).values_list("result", flat=True))
        settled = [result for result in batch if agree and result.pk not in waiting]
        _remove(by, settled, action)
        Change.objects.bulk_create(Change(result=one, by=by, action=action) for one in {*batch} - {*settled})
        if not agree:
            clear_proposals(*batch)
    if results:
        text = f"{by} {action} of {len(results):,} Series that you imported."
        notify(gm=upload.by, text=text, url=upload.get_absolute_url(), by=by)
    return len(results)


def _whom_to_ask(by: GM, results: QuerySet[LoggedResult]) -> dict[LoggedResult, list[Party]]:
    authority = cache(lambda league: Authority(by, league))
    parties = Prefetch("parties", Party.objects.select_related("gm__host"))
    return {
        result: authority(result.league).must_ask_to_delete(result)
        for result in results.select_related("series", "league").prefetch_related(parties).iterator(500)
    }


def _ask_the_rest(upload: ResultImport, batch: Sequence[LoggedResult]) -> None:
    """Since the deletion was proposed, a GM may have answered a result, left the league, or claimed a guest's side."""
    needed = _whom_to_ask(upload.by, LoggedResult.objects.filter(pk__in=[result.pk for result in batch]))
    missing = [party for parties in needed.values() for party in parties if not (party.asked or party.agreed)]
    Party.objects.filter(pk__in=[party.pk for party in missing]).update(asked=True)
    _tell_of_proposal(upload, Counter(speaker(party.gm) for party in missing))


def _tell_of_proposal(upload: ResultImport, counts: Counter[GM]) -> None:
    for gm, count in counts.items():
        text = f"{upload.by} undid an import, and proposes to delete {count:,} Series of yours."
        notify(gm=gm, text=text, url=reverse("result-import-deletions", args=[upload.pk]), by=upload.by)


def _propose_deletion(by: GM, asked: dict[LoggedResult, list[Party]]) -> None:
    for batch in batches(list(asked)):
        propose(by, DELETION, {result: asked[result] for result in batch})
        Change.objects.bulk_create(Change(result=result, by=by, action="proposed to delete it") for result in batch)


def _remove(by: GM, results: Sequence[LoggedResult], action: str) -> None:
    for batch in batches(results):
        Change.objects.bulk_create(Change(result=result, by=by, action=action) for result in batch)
        remove(*batch)


def _forget_names(by: GM, report: Report) -> None:
    """A name that now stands for no result loses its meaning, and a guest whom only this sheet named goes."""
    in_use = Party.objects.filter(result__logged_by=by).values("gm")
    keys = [name_key(one.name) for one in report.names]
    KnownName.objects.filter(by=by, key__in=keys).exclude(gm__in=in_use).delete()
    made = [name_key(one.gm) for one in report.names if one.read_as == "new guest"]
    guests = by.guests.filter(guest_key__in=made, claimed_by=None).exclude(pk__in=Membership.objects.values("gm"))
    for guest in guests:
        with suppress(ProtectedError):
            guest.delete()
