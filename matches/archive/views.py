from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.pages import page_of
from matches.archive.filters import SeriesFilter
from matches.models import Series


@require_safe
def series_list(request: HttpRequest) -> HttpResponse:
    search = SeriesFilter(request.GET, Series.objects.visible_to(current_gm(request)).with_seats())
    return render(request, "matches/history.html", {"page": page_of(request, search.qs), "search": search.form})
