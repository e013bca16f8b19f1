from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import staff, visitors
from accounts.current import required_gm
from accounts.forms import ChangePasswordForm, SignInForm, SignUpForm, TokenForm
from accounts.invitations.services import join_site, require_open
from accounts.models import User
from accounts.pages import page_of, posted, refusals_into
from accounts.tokens import issue_token


def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    if token and not staff.is_open(token):
        return render(request, "refusal.html", {"message": staff.LINK_IS_DEAD}, status=404)
    invitation = request.GET.get("invitation")
    if invitation and request.method != "POST":
        require_open(invitation)
    form = SignUpForm(posted(request), first_staff=bool(token), initial={"invitation": invitation})
    if form.is_valid():
        with refusals_into(form):
            details = form.cleaned_data
            visitors.sign_in(request, staff.claim_staff(token=token, **details) if token else join_site(**details))
            onward = request.GET.get("next", "")
            safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if safe else "home")
    return render(request, "accounts/sign_up.html", {"form": form, "staff": bool(token)})


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        visitors.sign_in(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


class ChangePassword(PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("account")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_into(form):
            _, secret = issue_token(user=request.user, **form.cleaned_data)
            form = TokenForm()
    blocks = required_gm(request).blocks.select_related("gm")
    return render(request, "accounts/account.html", {"form": form, "secret": secret, "blocks": blocks})


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    assert isinstance(request.user, User)
    get_object_or_404(request.user.tokens, pk=pk).delete()
    return redirect("account")


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    notices = required_gm(request).notices
    page = page_of(request, notices.all())
    notices.filter(pk__in=[notice.pk for notice in page], read=False).update(read=True)
    return render(request, "accounts/inbox.html", {"page": page})
