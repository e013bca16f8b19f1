from typing import Any

from django import template

from cards.hexhoops import drawing
from rules.hexhoops.card_text import card_text, signed
from rules.hexhoops.cards import OFFENSE, Scheme

register = template.Library()
register.filter("action_text", card_text)
register.filter("signed", signed)


@register.inclusion_tag("hexhoops/parts/floor.html")
def hex_floor() -> dict[str, Any]:
    """Defines #hex-floor, which each court on the page then uses."""
    return drawing.markings()


@register.inclusion_tag("hexhoops/parts/scheme.html")
def scheme_diagram(scheme: Scheme) -> dict[str, Any]:
    return {
        "scheme": scheme,
        "view_box": drawing.view_box(),
        "spots": [drawing.Spot.of(spot) for spot in scheme.spots],
        "handler": scheme.handler if scheme.side == OFFENSE else None,
    }
