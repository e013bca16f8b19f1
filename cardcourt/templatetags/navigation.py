from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()

# What belongs to each section of the masthead, besides the pages under its own path.
ALSO_WITHIN = {
    "cards": ("/players/", "/teams/", "/collection/"),
    "decks": ("/hexhoops/teams/",),
    "play": ("/challenges/", "/tables/"),
    "lab": ("/studies/",),
    "leaderboard": ("/records/", "/history/", "/gms/", "/results/", "/guests/"),
    "leagues": ("/fixtures/",),
    "sets": ("/pickup/sets/", "/imports/", "/shoebox/"),
    "rules": ("/rulesets/",),
}


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, route: str) -> str:
    """The attributes of a link in the masthead. The page for a server error is drawn without a request."""
    target, here = reverse(route), getattr(context.get("request"), "path", "")
    if not here.startswith((target, *ALSO_WITHIN.get(route, ()))):
        return format_html('href="{}"', target)
    return format_html('href="{}" aria-current="{}"', target, "page" if here == target else "true")
