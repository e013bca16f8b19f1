from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse

from accounts.admin import NoAdding
from cards import catalogue, models
from cards.rulesets.store import rules_of
from cards.turns import take_turn
from rules.errors import Refusal

_REFUSAL = "cardcourt.ruleset_refusal"


class Permanent(NoAdding):
    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(models.GMAbility)
class GMAbilityAdmin(Permanent, admin.ModelAdmin):
    list_display = ["name", "theme", "amount"]
    readonly_fields = ["key", "wording"]


@admin.register(models.EventCard)
class EventCardAdmin(Permanent, admin.ModelAdmin):
    list_display = ["name", "pile", "text"]
    readonly_fields = ["key", "pile", "name"]


@admin.register(models.WinCondition)
class WinConditionAdmin(admin.ModelAdmin):
    list_display = ["name", "pg", "sg", "sf", "pf", "c", "owner"]
    raw_id_fields = ["owner"]


class TierInline(admin.TabularInline):
    model = models.Tier
    extra = 0


class WinConditionInline(admin.TabularInline):
    model = models.RulesetWinCondition
    extra = 0


class EventInline(admin.TabularInline):
    model = models.RulesetEvent
    extra = 0


@admin.register(models.Ruleset)
class RulesetAdmin(Permanent, admin.ModelAdmin):
    list_display = ["name", "game", "standard", "owner"]
    readonly_fields = ["game", "owner"]
    inlines = [TierInline, WinConditionInline, EventInline]

    def save_model(self, request: HttpRequest, obj: models.Ruleset, form: Any, change: bool) -> None:
        take_turn()
        obj.version = F("version") + 1
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        rules_of(form.instance).check()
        catalogue.announce(catalogue.Change(rulesets=frozenset([form.instance.pk])))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A ruleset can be checked only once its rows are saved. If it fails, they roll back and the form returns."""
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            request.META[_REFUSAL] = str(refusal)
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        class Checked(forms.ModelForm):
            def clean(self) -> None:
                if _REFUSAL in request.META:
                    raise forms.ValidationError(request.META[_REFUSAL])

        return super().get_form(request, *args, **kwargs | {"form": Checked})
