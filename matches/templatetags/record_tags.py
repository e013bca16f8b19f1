from django import template

from matches.games import hosted
from matches.models import Series
from matches.records import scores

register = template.Library()
register.filter(scores.with_scores)


@register.filter
def game_name(series: Series) -> str:
    return hosted(series.game).rules.name
