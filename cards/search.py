"""Finding cards, the same in every list and in the API."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import F, QuerySet

from cards.models import Card
from cards.models.base import AVERAGES
from cards.names import name_key
from cards.rulesets.store import standard_ruleset

IN_SET_ORDER = ("-set__year", "set_id", "face__order", "id")
SORTS = {"number": "Set and number", "name": "Name"} | {field: field.upper() for field in AVERAGES.values()}


class IdFilter(filters.NumberFilter):
    field_class = forms.IntegerField


class CardFilter(filters.FilterSet):
    q = filters.CharFilter(method="by_name", label="Name", max_length=200)
    set = IdFilter(field_name="set", label="Set")
    player = IdFilter(field_name="player")
    team = filters.CharFilter(method="by_team", label="Team", max_length=8)
    tier = filters.CharFilter(method="by_tier", label="Tier", max_length=10)
    sort = filters.ChoiceFilter(method="sorted_by", choices=list(SORTS.items()), label="Sort by")

    def __init__(self, *args: Any, ruleset: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ruleset = ruleset

    def filter_queryset(self, queryset: QuerySet[Card]) -> QuerySet[Card]:
        return super().filter_queryset(queryset if queryset.ordered else queryset.order_by(*IN_SET_ORDER))

    def by_name(self, cards: QuerySet[Card], _name: str, text: str) -> QuerySet[Card]:
        for word in name_key(text).split():
            cards = cards.filter(face__search_key__contains=word)
        return cards

    def by_team(self, cards: QuerySet[Card], _name: str, key: str) -> QuerySet[Card]:
        return cards.filter(face__teams__contains=f" {key.upper()} ")

    def by_tier(self, cards: QuerySet[Card], _name: str, name: str) -> QuerySet[Card]:
        cards = cards.filter(face__tier_bar="", face__unplayable="")
        for tier in (self._ruleset or standard_ruleset()).tiers.all():
            if tier.name.lower() == name.lower():
                return cards.filter(face__tier_ppg__gte=tier.floor)
            cards = cards.filter(face__tier_ppg__lt=tier.floor)
        return cards.none()

    def sorted_by(self, cards: QuerySet[Card], _name: str, sort: str) -> QuerySet[Card]:
        if sort == "number":
            return cards.order_by(*IN_SET_ORDER)
        first = F("face__search_key").asc() if sort == "name" else F(f"face__{sort}").desc(nulls_last=True)
        return cards.order_by(first, *IN_SET_ORDER)
