from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.mail import links, services
from accounts.mail.forms import AddressForm, ForgottenForm, ResetForm
from accounts.models import User
from accounts.pages import posted, refusals_into
from accounts.visitors import sign_in


@login_required
def address(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = AddressForm(posted(request), initial={"email": user.unconfirmed_email or user.email})
    if form.is_valid():
        with refusals_into(form):
            services.set_address(request=request, user=user, **form.cleaned_data)
            messages.success(request, _what_follows(user))
            return redirect("account")
    return render(request, "accounts/email.html", {"form": form, "sends_mail": settings.MAIL_IS_CONFIGURED})


def _what_follows(user: User) -> str:
    if user.unconfirmed_email and settings.MAIL_IS_CONFIGURED:
        return f"A link is on its way to {user.unconfirmed_email}. Open it to confirm the address."
    return "Your address is saved." if user.unconfirmed_email or user.email else "You will get no mail."


@never_cache
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a button, because mail scanners open links."""
    if request.method == "POST":
        messages.success(request, f"{services.confirm_address(token=token).email} is confirmed.")
        return redirect("home")
    return render(request, "accounts/confirm_email.html", {"account": links.user_to_confirm(token)})


def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            services.ask_for_reset(**form.cleaned_data)
            messages.success(request, "If a GM has confirmed that address, a link is on its way to it.")
            return redirect("sign-in")
    return render(request, "accounts/forgotten.html", {"form": form, "sends_mail": settings.MAIL_IS_CONFIGURED})


@never_cache
def reset(request: HttpRequest, token: str) -> HttpResponse:
    account, form = links.user_to_reset(token), ResetForm(posted(request))
    if form.is_valid():
        sign_in(request, services.reset_password(token=token, **form.cleaned_data))
        messages.success(request, "Your new password is saved, and you are signed in.")
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "account": account})
