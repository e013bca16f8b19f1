from typing import Any

import django_filters as filters
from django.db.models import F, Q, QuerySet
from drf_spectacular.utils import extend_schema_field

from accounts.current import current_gm
from matches.games import HOSTED
from matches.models import League, Seat, Series
from matches.records.scope import game_choices
from matches.rivalries.finding import gms_called


def format_choices() -> list[tuple[str, str]]:
    return list({key: label for game in HOSTED.values() for key, label in game.formats.items()}.items())


def _leagues(request: Any) -> QuerySet[League]:
    return League.objects.visible_to(current_gm(request))


@extend_schema_field(int)
class LeagueFilter(filters.ModelChoiceFilter):
    pass


class SeriesFilter(filters.FilterSet):
    gm = filters.CharFilter(method="with_gm", label="GM", max_length=160)
    opponent = filters.CharFilter(method="with_gm", label="Opponent", max_length=160)
    result = filters.ChoiceFilter(
        method="with_result", label="The GM's result", choices=[("won", "Won"), ("lost", "Lost")], empty_label="Either"
    )
    game = filters.ChoiceFilter(choices=game_choices, empty_label="Every game")
    kind = filters.ChoiceFilter(choices=Series.Kind.choices, empty_label="Every kind")
    status = filters.ChoiceFilter(choices=Series.Status.choices, empty_label="Any")
    format = filters.ChoiceFilter(choices=format_choices, empty_label="Every format")
    deck = filters.CharFilter(method="with_deck", label="Deck's name", max_length=80)
    since = filters.DateFilter("played_on", "gte", label="From")
    until = filters.DateFilter("played_on", "lte", label="To")
    league = LeagueFilter(method="in_league", label="League", empty_label="Any", queryset=_leagues)

    def with_gm(self, series: QuerySet[Series], _name: str, gm: str) -> QuerySet[Series]:
        return _seated(series, gm__in=gms_called(gm))

    def with_result(self, series: QuerySet[Series], _name: str, result: str) -> QuerySet[Series]:
        gm = self.form.cleaned_data.get("gm")
        winner = F("number") if result == "won" else 1 - F("number")
        return _seated(series, gm__in=gms_called(gm), series__winner=winner) if gm else series

    def with_deck(self, series: QuerySet[Series], _name: str, deck: str) -> QuerySet[Series]:
        return _seated(series, deck_name__icontains=deck)

    def in_league(self, series: QuerySet[Series], _name: str, league: League) -> QuerySet[Series]:
        return series.filter(Q(fixture__season__league=league) | Q(logged__league=league))


def _seated(series: QuerySet[Series], **seat: Any) -> QuerySet[Series]:
    return series.filter(pk__in=Seat.objects.filter(**seat).values("series"))
