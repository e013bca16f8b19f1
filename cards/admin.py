"""The catalogue in the admin. Every edit here works out the cards' faces again."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

import cards.hexhoops.admin
import cards.pickup.admin
import cards.rulesets.admin  # noqa: F401
from accounts.admin import ReadOnly
from cards import catalogue, models
from cards.models.base import AVERAGES, BACK_FIELDS, TOTALS
from cards.names import name_key
from cards.seasons import parse_set_name
from cards.sheets.admin import promote
from cards.sheets.linking.finding import with_years
from cards.sheets.meaning.figures import MOST_A_GAME, MOST_GAMES
from cards.sheets.storing.handing_on import keep_as_edited
from cards.sheets.storing.settling import settle
from cards.turns import in_turn, take_turn
from rules.errors import Refusal
from rules.figures import ratio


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


class SetForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        if "name" not in self.cleaned_data:
            return
        try:
            self.instance.year, self.cleaned_data["name"] = parse_set_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError({"name": str(refusal)}) from refusal
        self.instance.key = name_key(self.cleaned_data["name"])
        namesakes = models.CardSet.objects.filter(key=self.instance.key, owner=self.cleaned_data.get("owner"))
        if namesakes.exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError({"name": "There is a set of this name already."})


@admin.register(models.CardSet)
class CardSetAdmin(CatalogueAdmin):
    form = SetForm
    fields = ["name", "league", "complete", "season_set", "owner", "published"]
    list_display = ["name", "complete", "owner", "published"]
    list_filter = ["complete", "published"]
    search_fields = ["name"]
    raw_id_fields = ["owner"]

    def sets_of(self, row: models.CardSet) -> Iterable[models.CardSet]:
        return [row]


class FiguresForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        for name, most in (MOST_A_GAME | {"games": MOST_GAMES, "tier_ppg": MOST_A_GAME["ppg"]}).items():
            if (self.cleaned_data.get(name) or 0) > most:
                self.add_error(name, f"More than {most} is not possible.")


class CardForm(FiguresForm):
    def clean(self) -> None:
        """The admin skips the constraint on a card's number, since its set cannot be edited."""
        super().clean()
        others = models.Card.objects.filter(set=self.instance.set_id).exclude(pk=self.instance.pk).exclude(number="")
        if holder := others.filter(number=self.cleaned_data.get("number", "")).first():
            self.add_error("number", f"{holder} has this number already.")


@admin.register(models.Card)
class CardAdmin(CatalogueAdmin):
    form = CardForm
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


class ExternalIdInline(admin.TabularInline):
    model = models.ExternalId
    fields = ["scheme", "value"]
    extra = 0


class AliasInline(admin.TabularInline):
    model = models.Alias
    fields = ["name"]
    extra = 0


@admin.register(models.Player)
class PlayerAdmin(CatalogueAdmin):
    list_display = ["__str__", "owner"]
    search_fields = ["name", "aliases__name", "external_ids__value"]
    raw_id_fields = ["owner"]
    inlines = [ExternalIdInline, AliasInline]

    def sets_of(self, row: models.Player) -> Iterable[models.CardSet]:
        return catalogue.sets_reading(row, row.owner_id)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> tuple[Any, bool]:
        """Namesakes are told apart by their years, in the list and in every picker."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        return with_years(found, None).order_by("name", "id") if search_term else found, repeats


class LineForm(FiguresForm):
    def clean(self) -> None:
        """A corrected total brings its average along."""
        given = self.cleaned_data
        for stat, total in TOTALS.items():
            if given.get(total) is not None and given.get("games") and {total, "games"} & {*self.changed_data}:
                given[AVERAGES[stat]] = ratio(given[total], given["games"], 1)
        super().clean()


@admin.register(models.SeasonLine)
class SeasonLineAdmin(CatalogueAdmin):
    form = LineForm
    list_display = ["player", "season", "league", "teams", "games", *AVERAGES.values(), "owner"]
    list_select_related = ["player", "owner"]
    list_filter = ["league"]
    search_fields = ["player__name"]
    autocomplete_fields = ["player"]
    raw_id_fields = ["owner"]

    def sets_of(self, row: models.SeasonLine) -> Iterable[models.CardSet]:
        return catalogue.sets_reading(row.player, row.owner_id)


@admin.register(models.WholeSeason)
class WholeSeasonAdmin(CatalogueAdmin):
    list_display = ["__str__", "owner", "source"]
    raw_id_fields = ["owner"]


@admin.register(models.TeamName)
class TeamNameAdmin(CatalogueAdmin):
    list_display = ["name", "team", "abbreviations", "first_year", "last_year"]
    search_fields = ["name"]


admin.site.register(models.Team)


@admin.register(models.NameChoice)
class NameChoiceAdmin(admin.ModelAdmin):
    list_display = ["key", "year", "teams", "player", "owner"]
    search_fields = ["key"]
    raw_id_fields = ["player", "owner"]


@admin.register(models.Import)
class ImportAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["filename", "by", "shared", "status", "created"]
    list_filter = ["status", "shared"]
    actions = [promote]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Import]:
        return super().get_queryset(request).defer("content", "plan")
