from dataclasses import replace

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.current import required_gm
from accounts.pages import posted, refusals_into
from matches.games import HOSTED
from matches.models import League, ResultImport
from matches.records.scope import game_choices
from matches.results.sheets import uploads
from matches.results.sheets.report import AS_GUEST, AS_ME, Options, Report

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
    if len(HOSTED) == 1:
        del form.fields["game"]
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data
            options = Options(game=given.get("game", ""), fill_fixtures=given.get("fill_fixtures", False))
            return redirect(
                uploads.upload_results(gm=gm, file=given["file"], options=options, league=given.get("league"))
            )
    earlier = ResultImport.objects.filter(by=gm).only("filename", "status", "created")[:10]
    return render(request, "results/upload.html", {"form": form, "earlier": earlier})


@login_required
def import_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(ResultImport.objects.defer("content"), by=required_gm(request), pk=pk)
    report, options = uploads.report_of(upload), uploads.options_of(upload)
    if request.method == "POST":
        answered = _answered(request, report, options)
        # A new reading of dates, scores or names is shown before it is saved.
        unchanged = replace(answered, skip_bad_rows=options.skip_bad_rows) == options
        uploads.read_again(upload=upload, options=answered, save=unchanged and not report.questions)
        return redirect(upload)
    context = {"upload": upload, "report": report, "options": options, "lines": report.results[:SHOWN]}
    return render(request, "results/import.html", context)


def _answered(request: HttpRequest, report: Report, options: Options) -> Options:
    orders = {"date_order": options.date_order, "score_order": options.score_order}
    for question in report.questions:
        if (answer := request.POST.get(question.option, "")) in [choice.value for choice in question.choices]:
            orders[question.option] = answer
    meanings = {one.name: request.POST.get(f"name-{place}", "") for place, one in enumerate(report.names)}
    names = options.names | {name: meaning for name, meaning in meanings.items() if meaning in (AS_GUEST, AS_ME)}
    skip = "skip_bad_rows" in request.POST
    return Options(options.game, orders["date_order"], orders["score_order"], names, skip, options.fill_fixtures)
