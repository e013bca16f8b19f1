from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator

from accounts.gms import HOUSE_NAME
from accounts.models import User


class SignUpForm(forms.Form):
    username = UsernameField(
        label="GM name",
        max_length=30,
        validators=[
            RegexValidator(r"^[\w.-]+\Z", "Use letters, digits, dots, dashes and underscores, without spaces.")
        ],
        help_text="Other GMs challenge you by this name.",
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if name.lower() == HOUSE_NAME.lower() or User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(f"The name {name} is taken. Choose another.")
        return name


class SignInForm(AuthenticationForm):
    username = UsernameField(label="GM name", widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That GM name and password do not match."}


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)


class EmailForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": "E-mail address"}
        help_texts = {"email": "Nobody else sees it. Leave it empty for no mail."}
