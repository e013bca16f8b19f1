from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.current import required_gm
from accounts.pages import page_of, posted, refusals_into, wants_panel
from cards.models import CardSet, Import
from cards.seasons import season_name
from cards.sheets.forms import OptionsForm, UploadForm, sheet_of
from cards.sheets.linking.finding import find_players
from cards.sheets.options import Options
from cards.sheets.review import answer_of, decide, find_case, open_cases, with_candidates
from cards.sheets.undo import undo_import
from cards.sheets.uploads import discard, imports_of, revise, upload_sheet

_CASES_A_PAGE = 12


@login_required
def imports(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = UploadForm(posted(request), request.FILES or None, gm=gm)
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data
            file, shared = sheet_of(given["file"], given["text"]), given.get("shared", False)
            return redirect(upload_sheet(gm=gm, file=file, options=Options(), shared=shared, preview=True))
    context = {"form": form, "page": page_of(request, imports_of(gm), 15), "doubts": len(open_cases(gm))}
    return render(request, "sheets/imports.html", context)


@login_required
def import_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(imports_of(required_gm(request)), pk=pk)
    context: dict[str, Any] = {"upload": upload, "report": upload.report}
    if upload.status == Import.Status.WAITING:
        return render(request, "sheets/parts/progress.html" if wants_panel(request) else "sheets/waiting.html", context)
    if wants_panel(request):
        return HttpResponseClientRefresh()
    reading = upload.report.get("reading", {})
    context["seasons"] = " to ".join(
        dict.fromkeys(season_name(it, reading["league"]) for it in reading.get("years", []))
    )
    if upload.status == Import.Status.PREVIEW:
        return _preview(request, upload, context)
    context["sets"] = CardSet.objects.filter(pk__in=upload.report.get("sets", [])[:12])
    return render(request, "sheets/outcome.html", context)


def _preview(request: HttpRequest, upload: Import, context: dict[str, Any]) -> HttpResponse:
    gm = required_gm(request)
    form = OptionsForm(posted(request), upload, gm)
    if form.is_valid():
        with refusals_into(form):
            step = request.POST.get("step", "")
            # What is imported is what was previewed, so a changed option always leads to a new preview.
            confirmed = step in ("import", "skip") and not form.has_changed() and not upload.report["question"]
            options = replace(form.options(), skip_bad_rows=confirmed and step == "skip")
            revise(
                upload=upload,
                gm=gm,
                options=options,
                shared=form.cleaned_data.get("shared", False),
                confirmed=confirmed,
            )
            return redirect(upload)
    return render(request, "sheets/preview.html", context | {"form": form})


@login_required
@require_POST
def discard_import(request: HttpRequest, pk: int) -> HttpResponse:
    discard(upload=get_object_or_404(imports_of(required_gm(request)), pk=pk))
    messages.success(request, "The sheet is discarded. Nothing was imported.")
    return redirect("imports")


@login_required
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    gm, form = required_gm(request), Form(posted(request))
    upload = get_object_or_404(imports_of(gm), pk=pk)
    if form.is_valid():
        with refusals_into(form):
            undo_import(upload=upload, gm=gm)
            return redirect(upload)
    return render(request, "sheets/undo.html", {"upload": upload, "form": form})


@login_required
@require_safe
def review(request: HttpRequest) -> HttpResponse:
    page = page_of(request, open_cases(required_gm(request)), _CASES_A_PAGE)
    return render(request, "sheets/review.html", {"page": page, "cases": with_candidates(list(page))})


@login_required
def review_case(request: HttpRequest, case: str) -> HttpResponse:
    gm = required_gm(request)
    if (found := find_case(gm, case)) is None:
        raise Http404
    if request.method == "POST":
        player = decide(gm=gm, case_id=case, answer=answer_of(request.POST.get("player", "")))
        messages.success(request, f"{found.name} is {f'linked to {player}' if player else 'set aside'}.")
        return redirect("review-names")
    text = request.GET.get("q", found.name.rpartition(" ")[2])
    players = find_players(text, found.owner, found.keys[0][1])
    return render(request, "sheets/review_case.html", {"case": found, "q": text, "players": players})
