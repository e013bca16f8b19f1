from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.forms import AdminPasswordForm, AdminSignInForm
from accounts.mail.links import reset_path
from accounts.models import GM, ApiToken, User


class NoAdding:
    """For rows that only the product makes."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReadOnly(NoAdding):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


admin.site.login_form = AdminSignInForm


class AccountAdmin(UserAdmin):
    """Registered in `cardcourt.admin`, which knows how an account is deleted."""

    fieldsets = [*(UserAdmin.fieldsets or ()), ("Card Court", {"fields": ["unconfirmed_email", "suspended_for"]})]
    # These change by a suspension, which also ends what others would wait on.
    readonly_fields = ["is_active", "suspended_for"]
    change_password_form = AdminPasswordForm
    actions = ["make_reset_links"]

    @admin.action(description="Make a link to choose a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user.is_active:
                link = request.build_absolute_uri(reset_path(user))
                self.message_user(request, f"Give {user} this link, which works once, within a day: {link}")
                self.log_change(request, user, "Made a link to choose a new password.")
            else:
                self.message_user(request, f"{user} is suspended, so no link was made.", messages.WARNING)


@admin.register(GM)
class GMAdmin(NoAdding, admin.ModelAdmin):
    list_display = ["name", "slug", "kind", "user", "joined"]
    list_filter = ["kind"]
    search_fields = ["name"]
    readonly_fields = ["kind", "user", "host", "claimed_by"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """A GM is part of their opponents' records. It is the user that is deleted."""
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["name", "user", "created"]
