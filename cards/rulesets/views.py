from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import current_gm, required_gm
from accounts.pages import posted
from cards.models import Ruleset
from cards.rulesets import house
from cards.rulesets.forms import RulesetForm
from cards.rulesets.printing import printed_cards, sheets_of
from cards.rulesets.store import rules_of, standard_ruleset
from rules.errors import Refusal
from rules.legends.cards import POSITIONS


def _readable(request: HttpRequest, pk: int) -> Ruleset:
    return get_object_or_404(Ruleset.objects.usable_by(current_gm(request), request.GET.get("key", "")), pk=pk)


def _own(request: HttpRequest, pk: int) -> Ruleset:
    return get_object_or_404(Ruleset, pk=pk, owner=required_gm(request), retired=False)


def _components(row: Ruleset) -> dict[str, Any]:
    events = row.events.filter(copies__gt=0).select_related("card")
    return {"ruleset": row, "rules": rules_of(row), "events": events, "positions": POSITIONS}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/legends.html", _components(standard_ruleset()))


@require_safe
def ruleset_list(request: HttpRequest) -> HttpResponse:
    rulesets = Ruleset.objects.usable_by(current_gm(request)).prefetch_related("tiers")
    return render(request, "rules/rulesets.html", {"rulesets": rulesets, "standard": standard_ruleset()})


@require_safe
def ruleset_page(request: HttpRequest, pk: int) -> HttpResponse:
    row = _readable(request, pk)
    return render(request, "rules/ruleset.html", _components(row) | {"editable": row.editable_by(current_gm(request))})


@require_safe
def print_cards(request: HttpRequest, pk: int) -> HttpResponse:
    row = _readable(request, pk)
    cards = printed_cards(row)
    return render(request, "rules/print.html", {"ruleset": row, "cards": cards, "sheets": sheets_of(cards)})


@login_required
@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("edit-ruleset", house.copy_ruleset(gm=required_gm(request), source=_readable(request, pk)).pk)


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    row = _own(request, pk)
    form, stale = RulesetForm(posted(request), ruleset=row), ""
    if form.is_valid():
        try:
            house.update_ruleset(ruleset=row, gm=required_gm(request), **form.changes())
        except house.StaleRuleset as refusal:
            # What was typed stays, against the version that the GM has now been told of.
            typed = request.POST.copy()
            typed["version"] = str(row.version)
            form, stale = RulesetForm(typed, ruleset=row), str(refusal)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The house rules are saved.")
            return redirect("edit-ruleset", pk) if "again" in request.POST else redirect(row)
    return render(request, "rules/edit.html", {"ruleset": row, "form": form, "stale": stale, "positions": POSITIONS})


@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    row = _own(request, pk)
    if request.method != "POST":
        return render(request, "rules/delete.html", {"ruleset": row})
    house.delete_ruleset(ruleset=row, gm=required_gm(request))
    messages.success(request, f"{row} is deleted.")
    return redirect("rulesets")
