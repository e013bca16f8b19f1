from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cards.rulesets.store import rules_of, standard_ruleset
from rules.legends.cards import POSITIONS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    row = standard_ruleset()
    context = {
        "rules": rules_of(row),
        "tiers": row.tiers.all(),
        "events": row.events.select_related("card"),
        "positions": POSITIONS,
    }
    return render(request, "rules/legends.html", context)
