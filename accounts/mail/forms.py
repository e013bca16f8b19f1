from django import forms

from accounts.forms import new_password_field, own_password_field


class AddressForm(forms.Form):
    email = forms.EmailField(
        label="E-mail address", max_length=254, required=False, help_text="No other GM sees it. Empty it for no mail."
    )
    password = own_password_field(required=False, help_text="Needed for a new address.")


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail address", max_length=254)


class ResetForm(forms.Form):
    password = new_password_field("New password")
