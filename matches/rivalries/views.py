from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.models import GM
from accounts.pages import page_of
from matches.models import Series
from matches.rivalries.records import records_of, rivalry, series_between


@require_safe
def gm_page(request: HttpRequest, slug: str) -> HttpResponse:
    gm, viewer = get_object_or_404(GM, slug=slug), current_gm(request)
    context = {
        "gm": gm,
        "records": records_of(gm),
        "decks": gm.decks.all().visible_to(viewer).for_listing()[:12],
        "series_list": Series.objects.visible_to(viewer).of(gm).with_seats()[:10],
    }
    return render(request, "matches/gm.html", context)


@require_safe
def rivalry_page(request: HttpRequest, slug: str, other_slug: str) -> HttpResponse:
    gm, other = get_object_or_404(GM, slug=slug), get_object_or_404(GM, slug=other_slug)
    if gm == other:
        raise Http404
    page = page_of(request, series_between(gm, other).with_seats())
    return render(
        request, "matches/rivalry.html", {"gm": gm, "other": other, "record": rivalry(gm, other), "page": page}
    )
