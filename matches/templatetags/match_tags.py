from collections.abc import Sequence
from typing import TypeVar

from django import template

T = TypeVar("T")
register = template.Library()


@register.filter
def at(items: Sequence[T], place: int) -> T:
    return items[place]
