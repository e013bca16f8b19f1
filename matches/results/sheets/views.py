from dataclasses import replace

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.current import required_gm
from accounts.pages import page_of, posted, refusals_into
from matches.models import League, ResultImport
from matches.records.scope import game_choices
from matches.results.scorecards import headline
from matches.results.sheets import answers, undo, uploads
from matches.results.sheets.report import Options
from matches.results.storing import card_of

SHOWN = 200


class UploadForm(forms.Form):
    file = forms.FileField(label="Spreadsheet", help_text="CSV, XLSX, XLS or ODS, with up to 5,000 results.")
    game = forms.ChoiceField(choices=game_choices, required=False)
    league = forms.ModelChoiceField(
        League.objects.none(),
        required=False,
        empty_label="None",
        help_text="Results between its members count at once, and they can still dispute them.",
    )
    fill_fixtures = forms.BooleanField(label="Settle the league's open fixtures with these results", required=False)


@login_required
def upload_page(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = UploadForm(posted(request), request.FILES or None, initial=request.GET.dict())
    if leagues := League.objects.filter(organiser=gm):
        form.fields["league"].queryset = leagues  # type: ignore[attr-defined]
    else:
        del form.fields["league"], form.fields["fill_fixtures"]
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data
            options = Options(game=given["game"], fill_fixtures=given.get("fill_fixtures", False))
            return redirect(
                uploads.upload_results(gm=gm, file=given["file"], options=options, league=given.get("league"))
            )
    earlier = ResultImport.objects.filter(by=gm).only("filename", "status", "created")[:10]
    return render(request, "results/imports/upload.html", {"form": form, "earlier": earlier})


def _own_upload(request: HttpRequest, pk: int) -> ResultImport:
    return get_object_or_404(ResultImport.objects.defer("content"), by=required_gm(request), pk=pk)


@login_required
def import_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload = _own_upload(request, pk)
    report, options = uploads.report_of(upload), uploads.options_of(upload)
    if request.method == "POST":
        answered = answers.answered(request.POST, report, options)
        # A new reading is shown before it is saved.
        unchanged = replace(answered, skip_bad_rows=options.skip_bad_rows) == options
        save = unchanged and not report.questions and "preview" not in request.POST
        uploads.read_again(upload=upload, options=answered, save=save)
        return redirect(upload)
    # Rows that a question is about come first, so that a long sheet does not hide them.
    lines = sorted(report.results, key=lambda line: not line.resembles)[:SHOWN]
    context = {"upload": upload, "report": report, "options": options, "lines": lines}
    if upload.status == ResultImport.Status.PREVIEWED:
        context["columns"], context["bad_rows"] = answers.column_menus(report), answers.bad_rows(report)
        context["names"] = answers.name_menus(report, upload.by)
    return render(request, "results/imports/import.html", context)


@login_required
def undo_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload, form = _own_upload(request, pk), forms.Form(posted(request))
    if form.is_valid():
        with refusals_into(form):
            undo.undo_import(by=upload.by, upload=upload)
            return redirect(upload)
    return render(request, "results/imports/undo.html", {"upload": upload, "form": form})


@login_required
def deletions_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    upload = get_object_or_404(undo.imports_naming(gm), pk=pk)
    if request.method == "POST":
        agree = "agree" in request.POST
        count = undo.answer_deletions(by=gm, upload=upload, agree=agree)
        messages.success(request, f"You {'agreed to delete' if agree else 'kept'} {count:,} Series.")
        return redirect("results")
    page = page_of(request, undo.deletions_for(gm, upload).in_full())
    lines = [(result, headline(card_of(result), result.gms)) for result in page]
    return render(request, "results/imports/deletions.html", {"importer": upload.by, "page": page, "lines": lines})
