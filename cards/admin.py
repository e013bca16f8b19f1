"""The catalogue in the admin. Every edit here works out the cards' faces again."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

import cards.hexhoops.admin
import cards.pickup.admin
import cards.rulesets.admin  # noqa: F401
from accounts.admin import ReadOnly
from cards import admin_forms, catalogue, models
from cards.models.base import AVERAGES, BACK_FIELDS, TOTALS
from cards.names import name_key
from cards.seasons import seasons_in
from cards.sheets.admin import promote
from cards.sheets.linking.finding import with_years
from cards.sheets.storing.handing_on import keep_as_edited
from cards.sheets.storing.settling import settle
from cards.turns import in_turn, take_turn


class CatalogueAdmin(admin.ModelAdmin):
    def sets_of(self, row: Any) -> Iterable[models.CardSet]:
        return catalogue.sets_served_by(getattr(row, "owner_id", None))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        take_turn()
        # A line that is moved to another player or season changes the sets that it leaves, too.
        form.sets_before = list(self.sets_of(self.model.objects.get(pk=obj.pk))) if change else []
        super().save_model(request, obj, form, change)
        if isinstance(obj, models.Card | models.SeasonLine):
            keep_as_edited(obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        touched = {card_set.pk for card_set in (*form.sets_before, *self.sets_of(form.instance))}
        settle(models.CardSet.objects.filter(pk__in=touched))

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    @in_turn()
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        touched = {card_set.pk for row in queryset for card_set in self.sets_of(row)}
        queryset.delete()
        catalogue.refresh(models.CardSet.objects.filter(pk__in=touched))


@admin.register(models.CardSet)
class CardSetAdmin(CatalogueAdmin):
    form = admin_forms.SetForm
    fields = ["name", "league", "complete", "season_set", "owner", "published"]
    list_display = ["name", "complete", "owner", "published"]
    list_select_related = ["owner"]
    list_filter = ["complete", "published"]
    search_fields = ["name"]
    raw_id_fields = ["owner"]

    def sets_of(self, row: models.CardSet) -> Iterable[models.CardSet]:
        return [row]


@admin.register(models.Card)
class CardAdmin(CatalogueAdmin):
    form = admin_forms.CardForm
    list_display = ["name", "number", "set", "player", "team"]
    list_select_related = ["set", "player", "team"]
    list_filter = [("player", admin.EmptyFieldListFilter), "set"]
    search_fields = ["name", "face__search_key"]
    autocomplete_fields = ["set", "player", "team"]
    fieldsets = [
        (None, {"fields": ["set", "number", "name", "player", "team", "rookie"]}),
        ("Its own figures", {"description": "Leave these empty to use the seasons on record.", "fields": BACK_FIELDS}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        return ["set"] if obj else []

    def sets_of(self, row: models.Card) -> Iterable[models.CardSet]:
        return [row.set]


def _players_called(text: str) -> set[int]:
    """By name, alias or id. The database cannot compare blind to accents, so that “jokic” would find nobody."""
    words = name_key(text).split()
    names = [
        *models.Player.objects.values_list("pk", "name"),
        *models.Alias.objects.values_list("player", "name"),
        *models.ExternalId.objects.values_list("player", "value"),
    ]
    return {pk for pk, name in names if all(word in name_key(name) for word in words)}


class ExternalIdInline(admin.TabularInline):
    formset = admin_forms.PlayersRows
    model = models.ExternalId
    fields = ["scheme", "value"]
    extra = 0


class AliasInline(admin.TabularInline):
    formset = admin_forms.PlayersRows
    model = models.Alias
    fields = ["name"]
    extra = 0


@admin.register(models.Player)
class PlayerAdmin(CatalogueAdmin):
    fields = ["name", "born", "owner"]
    list_display = ["__str__", "owner"]
    list_select_related = ["owner"]
    search_fields = ["name"]
    search_help_text = "A name, an alias or an id."
    raw_id_fields = ["owner"]
    inlines = [ExternalIdInline, AliasInline]

    def sets_of(self, row: models.Player) -> Iterable[models.CardSet]:
        return catalogue.sets_reading(row, row.owner_id)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> tuple[Any, bool]:
        """Namesakes are told apart by their years, in the list and in every picker."""
        if search_term:
            queryset = with_years(queryset.filter(pk__in=_players_called(search_term)), None).order_by("name", "id")
        return queryset, False


@admin.register(models.SeasonLine)
class SeasonLineAdmin(CatalogueAdmin):
    form = admin_forms.LineForm
    list_display = ["player", "season", "league", "teams", "games", *AVERAGES.values(), "owner"]
    list_select_related = ["player", "owner"]
    list_filter = ["league"]
    search_fields = ["player__name"]
    search_help_text = "A player, a season or both, such as “jordan 1986-87”."
    autocomplete_fields = ["player"]
    raw_id_fields = ["owner"]
    fieldsets = [
        (None, {"fields": ["player", "year", "league", "teams", "games", "owner"]}),
        ("Totals", {"description": "A total that you change brings its average along.", "fields": [*TOTALS.values()]}),
        ("Averages", {"fields": [*AVERAGES.values(), "ft_pct"]}),
    ]

    def sets_of(self, row: models.SeasonLine) -> Iterable[models.CardSet]:
        return catalogue.sets_reading(row.player, row.owner_id)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> tuple[Any, bool]:
        if years := seasons_in(search_term):
            queryset = queryset.filter(year__in=years)
        if name := " ".join(word for word in search_term.split() if not seasons_in(word)):
            queryset = queryset.filter(player__in=_players_called(name))
        return queryset, False


@admin.register(models.WholeSeason)
class WholeSeasonAdmin(CatalogueAdmin):
    form = admin_forms.WholeSeasonForm
    fields = ["year", "league", "owner"]
    list_display = ["__str__", "owner", "source"]
    list_select_related = ["owner", "source"]
    raw_id_fields = ["owner"]


@admin.register(models.TeamName)
class TeamNameAdmin(CatalogueAdmin):
    form = admin_forms.TeamNameForm
    list_display = ["name", "team", "abbreviations", "first_year", "last_year"]
    search_fields = ["name", "abbreviations"]


@admin.register(models.Team)
class TeamAdmin(CatalogueAdmin):
    list_display = ["key", "known_as"]
    search_fields = ["key", "names__name"]
    ordering = ["key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Team]:
        return super().get_queryset(request).prefetch_related("names")

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        """Saving under another key would make a second team."""
        return ["key", "known_as"] if obj else []

    @admin.display
    def known_as(self, team: models.Team) -> str:
        return ", ".join(dict.fromkeys(one.name for one in team.names.all()))


@admin.register(models.NameChoice)
class NameChoiceAdmin(admin.ModelAdmin):
    list_display = ["key", "year", "teams", "player", "owner"]
    list_select_related = ["player", "owner"]
    search_fields = ["key"]
    autocomplete_fields = ["player"]
    raw_id_fields = ["owner"]


@admin.register(models.Import)
class ImportAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["filename", "by", "shared", "status", "created"]
    list_select_related = ["by"]
    list_filter = ["status", "shared"]
    search_fields = ["filename", "by__name"]
    fieldsets = [
        (None, {"fields": ["filename", "by", "shared", "status", "outcome", "created", "published", "job"]}),
        ("As it is stored", {"classes": ["collapse"], "fields": ["options", "report"]}),
    ]
    actions = [promote]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Its lines would stay, and could no longer be taken back. An import is undone on its own page."""
        return False

    @admin.display
    def outcome(self, upload: models.Import) -> str:
        return upload.report.get("refusal") or upload.report.get("summary") or "-"

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Import]:
        return super().get_queryset(request).defer("content", "plan")
