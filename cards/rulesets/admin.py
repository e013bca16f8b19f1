from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest

from accounts.admin import NoAdding
from cards import catalogue, models
from cards.rulesets.store import rules_of
from rules.errors import Refusal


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

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        try:
            rules_of(form.instance).check()
        except Refusal as refusal:
            messages.warning(request, f"No Series can start under this ruleset. {refusal}")
        catalogue.announce(catalogue.Change(rulesets=frozenset([form.instance.pk])))
