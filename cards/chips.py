"""The small marks beside a card's name. A builder shows over a hundred, which is too many to draw by template."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

Colours = tuple[str, str]


@lru_cache(maxsize=4096)
def tier_chip(name: str, ppg: str, provisional: bool) -> SafeString:
    return format_html(
        '<span class="tier tier-{}" title="Tier {name}: {ppg} PPG{basis}">'
        '<span class="unseen">Tier </span>{name}{doubt}</span>',
        name.replace(" ", ""),
        name=name,
        ppg=ppg,
        basis=" (provisional)" if provisional else " in the print year",
        doubt="?" if provisional else "",
    )


@lru_cache(maxsize=4096)
def mini(initials: str, colours: Colours | None) -> SafeString:
    style = format_html(' style="--colour: {}; --trim: {}"', *colours) if colours else ""
    return format_html('<span class="mini" aria-hidden="true" data-initials="{}"{}></span>', initials, style)


@lru_cache(maxsize=4096)
def averages(*figures: str) -> SafeString:
    return format_html("{}&nbsp;pts · {}&nbsp;ast · {}&nbsp;reb · {}&nbsp;stl · {}&nbsp;blk", *figures)
