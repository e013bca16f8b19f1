from django import template

from matches.games import HOSTED, HostedGame

register = template.Library()


@register.simple_tag
def hosted_games() -> list[HostedGame]:
    return list(HOSTED.values())
