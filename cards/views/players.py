from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.current import current_gm
from accounts.models import GM
from cards.charts import career_charts, lines_of
from cards.models import Alias, Card, Player
from cards.views.browsing import browse


def visible_players(gm: GM | None) -> QuerySet[Player]:
    """The shared players, a GM's own, and those on the cards of published sets."""
    published = Card.objects.filter(set__published=True).values("player")
    return Player.objects.filter(Q(owner=None) | Q(owner=gm) | Q(pk__in=published))


@require_safe
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    gm = current_gm(request)
    player = get_object_or_404(visible_players(gm), pk=pk)

    def career() -> dict[str, Any]:
        lines, aliases = lines_of(pk, gm), Alias.objects.serving(gm).filter(player=player).exclude(name=player.name)
        return {"player": player, "lines": lines, "charts": career_charts(lines), "aliases": aliases}

    return browse(request, "cards/player.html", career, within=Q(card__player=player), export=f"player={pk}")
