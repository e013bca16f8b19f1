from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import NoAdding, ReadOnly
from decks.editing import delete_deck, update_deck
from decks.models import Deck, Slot


class SlotInline(ReadOnly, admin.TabularInline):
    model = Slot
    can_delete = False


@admin.register(Deck)
class DeckAdmin(NoAdding, admin.ModelAdmin):
    """Staff may rename or hide a deck. Its cards are its owner's affair."""

    list_display = ["name", "owner", "format", "pool_name", "legal", "visibility", "updated"]
    list_filter = ["format", "legal", "visibility"]
    list_select_related = ["owner", "set", "team"]
    search_fields = ["name", "owner__name"]
    readonly_fields = ["owner", "game", "format", "ruleset", "set", "team", "year", "star", "legal", "size", "version"]
    inlines = [SlotInline]

    def save_model(self, request: HttpRequest, obj: Deck, form: Any, change: bool) -> None:
        changes = {field: form.cleaned_data[field] for field in form.changed_data}
        update_deck(deck=obj, action="Changed by the site's staff.", **changes)

    def delete_model(self, request: HttpRequest, obj: Deck) -> None:
        delete_deck(deck=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Deck]) -> None:
        for deck in queryset:
            delete_deck(deck=deck)
