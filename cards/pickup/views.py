from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import page_of, posted, refusals_into
from cards.pickup import sets
from cards.pickup.forms import ImportForm
from cards.pickup.models import PickupSet
from cards.pickup.sheets import rows_of
from cards.sheets.writer import download
from rules.pickup.abilities import Ability
from rules.pickup.zones import ROLLS, TOTALS, ways

MOST_REMARKS = 10


def _visible(request: HttpRequest, pk: int) -> PickupSet:
    return get_object_or_404(PickupSet.objects.visible_to(current_gm(request)), pk=pk)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    house = get_object_or_404(PickupSet, house=True)
    context = {
        "abilities": list(Ability),
        "house": house,
        "example": next((card for card in house.deck() if card.abilities[1:]), None),
        "dice": [(total, ways([total]), round(100 * ways([total]) / ROLLS)) for total in TOTALS],
    }
    return render(request, "pickup/rules.html", context)


@require_safe
def set_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, PickupSet.objects.visible_to(current_gm(request)).with_sizes())
    return render(request, "pickup/sets.html", {"page": page})


@require_safe
def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = _visible(request, pk)
    deck, wanted = card_set.deck(), request.GET.get("ability", "")
    context = {
        "set": card_set,
        "size": len(deck),
        "cards": [card for card in deck if not wanted or wanted in card.abilities],
        "abilities": list(Ability),
        "wanted": wanted,
        "editable": card_set.editable_by(current_gm(request)),
    }
    return render(request, "pickup/set.html", context)


@require_safe
def export(request: HttpRequest, pk: int, file_type: str) -> HttpResponse:
    card_set = _visible(request, pk)
    return download(rows_of(card_set.deck()), file_type, card_set.name)


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    form, problems = ImportForm(posted(request), request.FILES or None), []
    if form.is_valid():
        with refusals_into(form):
            imported = sets.import_cards(owner=required_gm(request), **form.arguments())
            problems, count = imported.reading.problems, len(imported.reading.cards)
            if imported.card_set:
                left_out = f" {len(problems)} row{pluralize(len(problems))} left out." if problems else ""
                messages.success(request, f"{count} cards imported.{left_out}")
                if remarks := [f"Row {row}: {message}" for row, message in problems + imported.reading.notes]:
                    more = [f"And {len(remarks) - MOST_REMARKS} more."] if remarks[MOST_REMARKS:] else []
                    messages.warning(request, "\n".join(remarks[:MOST_REMARKS] + more))
                return redirect(imported.card_set)
    return render(request, "pickup/import.html", {"form": form, "problems": problems})


@login_required
@require_POST
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = _visible(request, pk)
    sets.publish_set(card_set=card_set, gm=required_gm(request), published="published" in request.POST)
    return redirect(card_set)


@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = _visible(request, pk)
    if request.method == "POST":
        sets.delete_set(card_set=card_set, gm=required_gm(request))
        return redirect("pickup-sets")
    return render(request, "pickup/delete.html", {"set": card_set})
