from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import ReadOnly
from cards.models import HexHoopsAction, HexHoopsScheme


@admin.register(HexHoopsAction, HexHoopsScheme)
class ComponentAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["name", "side"]
    search_fields = ["name"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
