"""A host's guests, and the page at which one claims their history."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of
from matches.models import Series
from matches.results import claiming
from matches.results.folding import repeats
from matches.results.views import number_in
from rules.errors import Refusal


@login_required
@require_safe
@never_cache
def guests_page(request: HttpRequest) -> HttpResponse:
    page = page_of(request, claiming.guests_of(required_gm(request)).annotate(played=Count("outcomes")))
    guests = [(guest, request.build_absolute_uri(claiming.claim_url(guest))) for guest in page]
    return render(request, "results/guests.html", {"page": page, "guests": guests})


@login_required
@require_POST
def change_guest(request: HttpRequest, slug: str) -> HttpResponse:
    host, guest = required_gm(request), get_object_or_404(claiming.guests_of(required_gm(request)), slug=slug)
    if "renew" in request.POST:
        claiming.renew_claim_link(host=host, guest=guest)
        messages.success(request, f"{guest} has a new link, and the old one no longer works.")
    else:
        try:
            renamed = claiming.rename_guest(host=host, guest=guest, name=request.POST.get("guest_name", ""))
            messages.success(request, f"{guest} is now {renamed}.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect("guests")


@never_cache
def claim_page(request: HttpRequest, token: str) -> HttpResponse:
    guest, gm = claiming.unclaimed_guests().filter(claim_token=token).first(), current_gm(request)
    if guest is None:
        return render(request, "refusal.html", {"message": claiming.LINK_IS_DEAD}, status=404)
    if request.method == "POST" and gm:
        joining = [pk for text in request.POST.getlist("leagues") if (pk := number_in(text))]
        claiming.claim_guest(gm=gm, token=token, leagues=joining, fold="fold" in request.POST)
        messages.success(request, f"{guest}'s history is yours. You can dispute any result that was logged.")
        return redirect(gm)
    page = page_of(request, Series.objects.counted().of(guest).with_seats())
    offer = {"leagues": claiming.leagues_on_offer(guest, gm), "repeats": len(repeats(guest, gm)) if gm else 0}
    return render(request, "results/claim.html", {"guest": guest, "page": page, **offer})
