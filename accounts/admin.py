from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from accounts.models import GM, ApiToken, User


class NoAdding:
    """For rows that only the product makes."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReadOnly(NoAdding):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


admin.site.register(User, UserAdmin)


@admin.register(GM)
class GMAdmin(NoAdding, admin.ModelAdmin):
    list_display = ["name", "slug", "kind", "user", "joined"]
    list_filter = ["kind"]
    search_fields = ["name"]
    readonly_fields = ["kind", "user", "host", "claimed_by"]


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["name", "user", "created"]
