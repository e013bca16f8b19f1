from typing import Any

from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AdminPasswordChangeForm, AuthenticationForm, PasswordChangeForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator
from django.http import HttpRequest

from accounts.lockout import require_password
from accounts.models import User
from accounts.names import taken
from accounts.passwords import set_password
from rules.errors import Refusal


def new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )


def own_password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})
    return forms.CharField(label="Your password", strip=False, max_length=200, widget=widget, **options)


class SignUpForm(forms.Form):
    username = UsernameField(
        label="GM name",
        max_length=30,
        validators=[
            RegexValidator(r"^[\w.-]+\Z", "Use letters, digits, dots, dashes and underscores, without spaces.")
        ],
        help_text="Other GMs challenge you by this name.",
    )
    password = new_password_field("Password")
    invitation = forms.CharField(
        max_length=300,
        help_text="The link that staff gave you, or its code.",
        error_messages={"required": "This site takes new GMs by invitation. Ask its staff for one."},
    )

    def __init__(self, *args: Any, first_staff: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if first_staff or not settings.BY_INVITATION:
            del self.fields["invitation"]

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if User.objects.has_taken(name):
            raise forms.ValidationError(taken(name))
        return name


class ShowsRefusals(AuthenticationForm):
    """A lock-out or a suspension appears above the form."""

    def clean(self) -> dict[str, Any]:
        try:
            return super().clean()
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class AdminSignInForm(ShowsRefusals, AdminAuthenticationForm):
    pass


class SignInForm(ShowsRefusals):
    username = UsernameField(label="GM name", widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That GM name and password do not match."}


class ChangePasswordForm(PasswordChangeForm):
    new_password1 = new_password_field("New password")
    new_password2 = forms.CharField(
        label="New password again", strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "new-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        try:
            require_password(self.request, self.user, self.cleaned_data["old_password"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data["old_password"]

    def save(self, commit: bool = True) -> User:
        set_password(user=self.user, password=self.cleaned_data["new_password1"])
        return self.user


class AdminPasswordForm(AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> User:
        given = self.cleaned_data
        set_password(user=self.user, password=given["password1"] if given["set_usable_password"] else None)
        return self.user


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)
