from collections.abc import Sequence
from typing import Any, TypeVar

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from accounts.current import current_player
from matches.challenges.terms import describe_pace, format_name
from matches.models import Challenge, Seat, Series
from matches.table.services import same_again

T = TypeVar("T")
register = template.Library()


@register.filter
def at(items: Sequence[T], place: int) -> T:
    return items[place]


@register.filter
def pace(of: Series | Challenge) -> str:
    return describe_pace(of.pace, of.turn_seconds)


@register.filter
def format_of(of: Series | Challenge) -> str:
    return format_name(of.game, of.format)


@register.simple_tag
def same_table_again(series: Series, own: Seat) -> str:
    return f"{reverse('new-table')}?{urlencode(same_again(series, own))}"


@register.simple_tag(takes_context=True)
def turns_waiting(context: template.Context) -> int:
    gm = context.get("me")
    return Series.objects.waiting_for(gm).count() if gm else 0


@register.inclusion_tag("matches/parts/under_way.html", takes_context=True)
def series_under_way(context: template.Context) -> dict[str, Any]:
    """The viewer's running Series, with those that wait for them first."""
    gm, rows = current_player(context["request"]), []
    if gm:
        for series in (
            Series.objects.visible_to(gm).of(gm).filter(status=Series.Status.RUNNING).exclude(pace="").with_seats()
        ):
            own, other = sorted(series.seats.all(), key=lambda seat: seat.gm != gm)
            turn = own.must_decide and not series.on_one_device
            rows.append({"series": series, "own": own, "other": other, "your_turn": turn})
    return {"rows": sorted(rows, key=lambda row: not row["your_turn"])}
