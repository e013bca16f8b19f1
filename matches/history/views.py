from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.current import current_gm
from accounts.pages import page_of
from cards.sheets.writer import download
from matches.history.exports import history_rows
from matches.history.filters import SeriesFilter
from matches.models import Series
from matches.rivalries.finding import gms_called
from rules.errors import Refusal


def _search(request: HttpRequest) -> SeriesFilter:
    return SeriesFilter(request.GET, Series.objects.visible_to(current_gm(request)), request=request)


@require_safe
def series_list(request: HttpRequest) -> HttpResponse:
    search = _search(request)
    page, form = page_of(request, search.qs.with_seats()), search.form
    for name in ("since", "until"):
        form.fields[name].widget.input_type = "date"
    more = [field for field in form if field.name not in ("gm", "opponent", "kind")]
    context = {"page": page, "search": form, "more": more, "more_in_use": any(field.value() for field in more)}
    return render(request, "matches/history.html", context)


@require_safe
def export(request: HttpRequest, file_type: str) -> HttpResponse:
    search = _search(request)
    for name, errors in search.errors.items():
        raise Refusal(f"The filter “{name}” cannot be used. {errors[0]}")
    limits.spend(limits.HISTORY_EXPORTS)
    named = search.form.cleaned_data["gm"]
    first = {gm.pk for gm in gms_called(named)} if named else set()
    # Read back, or summed elsewhere, a result that nobody has agreed to would count.
    series = search.qs if search.form.cleaned_data["status"] else search.qs.filter(status=Series.Status.FINISHED)
    return download(list(history_rows(series, current_gm(request), first)), file_type, "history")
