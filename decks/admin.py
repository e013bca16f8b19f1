from django.contrib import admin

from accounts.admin import NoAdding, ReadOnly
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
