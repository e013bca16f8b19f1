from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import gms, staff
from accounts.current import required_gm
from accounts.forms import SignUpForm, TokenForm
from accounts.models import User
from accounts.pages import page_of, posted, refusals_into
from accounts.tokens import issue_token


def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    if token and not staff.is_open(token):
        raise Http404
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            details = form.cleaned_data
            login(request, staff.claim_staff(token=token, **details) if token else gms.sign_up(**details))
            onward = request.GET.get("next", "")
            safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if safe else "home")
    return render(request, "accounts/sign_up.html", {"form": form, "staff": bool(token)})


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_into(form):
            _, secret = issue_token(user=request.user, **form.cleaned_data)
            form = TokenForm()
    return render(request, "accounts/account.html", {"form": form, "secret": secret})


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
