from itertools import pairwise

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cards.hexhoops.store import action_cards, schemes
from rules.hexhoops.attempts import BIG_MARGIN, MISTAKE_CHART, Roll, range_modifier
from rules.hexhoops.cards import TYPES
from rules.hexhoops.court import THREE_POINT_LINE
from rules.hexhoops.players import FORMULAS, STAT_NAMES, STATUSES, Formula
from rules.hexhoops.positioning import CONTESTED, GUARDED, OPEN

FIGURES = {"points": "PPG", "assists": "APG", "rebounds": "RPG", "steals": "SPG", "blocks": "BPG", "free_throws": "FT%"}
EXAMPLE_STATS = (6, 8, 10, 12, 14)
USUAL_DEFENDER = 10
MISTAKES = {
    "foul": "An offensive foul",
    "turnover": "A turnover",
    "loose_ball": "A loose ball",
    "stumble": "The other coach moves him one hex",
    "distracted": "He is Distracted",
}


def written_out(formula: Formula) -> str:
    terms = [formula.base, *(f"{weight} × {FIGURES[name]}" for name, weight in formula.weights.items())]
    return " + ".join(term for term in terms if term != "0").replace("+ -", "− ")


def _odds(stat: int) -> list[float]:
    contests = (Roll(stat, CONTESTED, USUAL_DEFENDER, firm) for firm in (False, True))
    return [round(100 * roll.chances.success, 1) for roll in (Roll(stat, OPEN), Roll(stat, GUARDED), *contests)]


def _ranges() -> list[tuple[str, str, int]]:
    bands = {"1 to 3": 1, "4 to 6": 4, "7": 7, "8": 8, "9": 9}
    return [
        (name, str(range_modifier(hexes)).replace("-", "−"), 2 + (hexes >= THREE_POINT_LINE))
        for name, hexes in bands.items()
    ]


def _mistakes() -> list[tuple[str, str]]:
    return [
        (f"{below + 1}–{highest}", MISTAKES[MISTAKE_CHART[highest]]) for below, highest in pairwise([0, *MISTAKE_CHART])
    ]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    cards = action_cards().values()
    piles = {f"{kind.title()}s": [it for it in cards if it.type == kind and not it.fundamental] for kind in TYPES}
    context = {
        "piles": {"Fundamentals": [card for card in cards if card.fundamental], **piles},
        "schemes": schemes().values(),
        "statuses": STATUSES.values(),
        "formulas": [(STAT_NAMES[stat], written_out(it), it.least, it.most) for stat, it in FORMULAS.items()],
        "big_margin": BIG_MARGIN,
        "mistakes": _mistakes(),
        "ranges": _ranges(),
        "odds": {stat: _odds(stat) for stat in EXAMPLE_STATS},
    }
    return render(request, "hexhoops/rules.html", context)
