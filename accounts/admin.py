import axes.admin  # noqa: F401
from axes.models import AccessFailureLog, AccessLog
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.forms import AdminPasswordForm, AdminSignInForm
from accounts.guests import name_key
from accounts.mail.links import reset_path
from accounts.models import GM, ApiToken, User
from accounts.names import taken


class NoAdding:
    """For rows that only the product makes."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReadOnly(NoAdding):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


admin.site.login_form = AdminSignInForm
# Neither log is kept.
admin.site.unregister([AccessLog, AccessFailureLog])


class GMForm(forms.ModelForm):
    class Meta:
        help_texts = {"name": "What others see. A member goes on signing in with their user's name."}

    def clean_name(self) -> str:
        gm, name = self.instance, self.cleaned_data["name"]
        if gm.user and "name" in self.changed_data:
            if User.objects.has_taken(name, but_for=gm.user):
                raise forms.ValidationError(taken(name))
        elif gm.is_guest and "name" in self.changed_data:
            gm.guest_key = name_key(name)
            if gm.host.guests.filter(guest_key=gm.guest_key, claimed_by=None).exclude(pk=gm.pk).exists():
                raise forms.ValidationError(f"{gm.host} has a guest of this name already.")
        return name


class AccountAdmin(UserAdmin):
    """Registered in `cardcourt.admin`, which knows how an account is deleted."""

    list_display = ["username", "gm", "email", "is_staff", "is_active", "date_joined", "last_login"]
    list_select_related = ["gm"]
    search_fields = ["username", "gm__name", "email", "unconfirmed_email"]
    fieldsets = [
        (None, {"fields": ["username", "gm", "password", "email", "unconfirmed_email"]}),
        ("Standing", {"fields": ["standing", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    readonly_fields = ["gm", "standing", "date_joined", "last_login"]
    change_password_form = AdminPasswordForm
    actions = ["make_reset_links"]

    @admin.display
    def standing(self, user: User) -> str:
        """It changes by a suspension, which also ends what others would wait on."""
        if user.is_active:
            return "Active. To suspend a GM, report them from their page."
        return f"Suspended: {user.suspended_for}"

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
    form = GMForm
    list_display = ["name", "slug", "kind", "user", "joined"]
    list_select_related = ["user"]
    list_filter = ["kind"]
    search_fields = ["name"]
    readonly_fields = ["kind", "user", "host", "claimed_by"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """A GM is part of their opponents' records. It is the user that is deleted."""
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["name", "user", "created"]
