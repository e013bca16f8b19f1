from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from cards.charts import career_charts, lines_of
from cards.models import Card
from cards.rulesets.store import standard_tiers
from cards.search import IN_SET_ORDER
from cards.search import syntax as limits
from cards.search.examples import EXAMPLES
from cards.standing import ranks_in_set, tier_reason
from cards.views.browsing import browse

OTHER_CARDS = 12


@require_safe
def card_list(request: HttpRequest) -> HttpResponse:
    return browse(request, "cards/list.html")


@require_safe
def syntax(request: HttpRequest) -> HttpResponse:
    return render(request, "cards/syntax.html", {"limits": limits, "examples": EXAMPLES})


@require_safe
def card_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm, tiers = current_gm(request), standard_tiers()
    cards = Card.objects.visible_to(gm).with_faces().with_ownership(gm)
    card = get_object_or_404(cards, pk=pk)
    context = {"card": card, "tiers": tiers, "tier_reason": tier_reason(card, tiers), "ranks": ranks_in_set(card)}
    if card.player_id:
        lines = lines_of(card.player_id, gm)
        others = cards.filter(player=card.player_id).exclude(pk=pk).order_by(*IN_SET_ORDER)[:OTHER_CARDS]
        context |= {"others": others, "lines": lines, "charts": career_charts(lines)}
    return render(request, "cards/card.html", context)
