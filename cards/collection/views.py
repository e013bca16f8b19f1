from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from accounts.current import required_gm
from accounts.pages import posted, refusals_into, wants_panel
from cards.collection.forms import RangesForm
from cards.collection.owning import collected_sets, mark
from cards.collection.ranges import cards_numbered
from cards.models import Card, CardSet
from cards.search.terms import owned_by
from cards.views.browsing import browse


@login_required
@require_safe
def collection(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    return browse(
        request, "cards/collection.html", lambda: {"sets": collected_sets(gm)}, within=owned_by(gm), export="owned=true"
    )


@login_required
@require_POST
def mark_card(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    cards = Card.objects.visible_to(gm)
    card = get_object_or_404(cards, pk=pk)
    mark(gm=gm, cards=[pk], owned=request.POST.get("owned") != "no")
    if wants_panel(request):
        return render(request, "cards/parts/own.html", {"card": cards.with_ownership(gm).get(pk=pk)})
    return redirect(card)


@login_required
def mark_numbers(request: HttpRequest, pk: int) -> HttpResponse:
    gm, form = required_gm(request), RangesForm(posted(request))
    card_set = get_object_or_404(CardSet.objects.visible_to(gm), pk=pk)
    if form.is_valid():
        with refusals_into(form):
            found, owned = cards_numbered(card_set, form.cleaned_data["numbers"]), request.POST.get("owned") != "no"
            changed = mark(gm=gm, cards=found.cards, owned=owned)
            done = "added to" if owned else "taken out of"
            messages.success(request, f"{changed:,} card{pluralize(changed)} {done} your collection.")
            if found.unknown:
                messages.warning(request, f"{card_set} has no card numbered {', '.join(found.unknown[:20])}.")
            return redirect(card_set)
    return render(request, "cards/mark_numbers.html", {"set": card_set, "ranges": form})
