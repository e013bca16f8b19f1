from django.contrib import admin
from django.http import HttpRequest

from cards.pickup.models import PickupCard, PickupSet


class Cards(admin.TabularInline):
    model = PickupCard
    extra = 0


@admin.register(PickupSet)
class PickupSetAdmin(admin.ModelAdmin):
    list_display = ["name", "owner", "house", "published"]
    search_fields = ["name"]
    readonly_fields = ["name", "owner"]
    inlines = [Cards]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """A set comes from a sheet."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: PickupSet | None = None) -> bool:
        return not (obj and obj.house) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: PickupSet | None = None) -> bool:
        return not (obj and obj.house) and super().has_delete_permission(request, obj)
