from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of, posted, refusals_into
from cards.catalogue import update_set
from cards.collection.forms import RangesForm
from cards.models import CardSet
from cards.own_sets import delete_set, rename_set
from cards.rulesets.store import rules_of, standard_ruleset
from cards.search.titles import titled
from cards.supply import supply_of
from cards.views.browsing import browse


@require_safe
def set_list(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "")
    sets = titled(CardSet.objects.visible_to(current_gm(request)), text).with_sizes()
    return render(request, "cards/sets.html", {"page": page_of(request, sets, 60), "q": text})


@require_safe
def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = current_gm(request)
    card_set = get_object_or_404(CardSet.objects.visible_to(gm).with_sizes(), pk=pk)

    def about() -> dict[str, Any]:
        rules = rules_of(standard_ruleset())
        supply = supply_of(card_set, rules)
        return {
            "set": card_set,
            "set_names": (),
            "basis": supply.basis,
            "limits": supply.limits(rules),
            "editable": card_set.editable_by(gm),
            "is_a_copy": card_set.cards.filter(copy_of__isnull=False).exists() if card_set.owner_id else False,
            "owned": card_set.cards.owned_by(gm).count() if gm else 0,
            "ranges": RangesForm(),
        }

    return browse(
        request,
        "cards/set.html",
        about,
        within=Q(set=card_set),
        copies=card_set.owner_id is not None,
        export=f"set={pk}",
    )


@login_required
@require_POST
def set_settings(request: HttpRequest, pk: int) -> HttpResponse:
    gm = required_gm(request)
    card_set = get_object_or_404(CardSet.objects.visible_to(gm), pk=pk)
    with transaction.atomic():
        if name := request.POST.get("name", "").replace("\0", ""):
            rename_set(card_set=card_set, gm=gm, name=name)
        update_set(card_set=card_set, gm=gm, published="published" in request.POST, complete="complete" in request.POST)
    messages.success(request, "The set is saved.")
    return redirect(card_set)


@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    gm, form = required_gm(request), Form(posted(request))
    card_set = get_object_or_404(CardSet.objects.visible_to(gm), pk=pk)
    if form.is_valid():
        with refusals_into(form):
            delete_set(card_set=card_set, gm=gm)
            messages.success(request, f"{card_set} is deleted.")
            return redirect("sets")
    return render(request, "cards/delete_set.html", {"set": card_set, "form": form})
