from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.api import PasswordSerializer, validated
from accounts.current import required_gm
from accounts.forms import own_password_field
from accounts.lockout import require_password
from accounts.pages import posted, refusals_into
from cardcourt.personal.deletion import delete_account
from cardcourt.personal.export import export_data, export_name
from matches.models import League, Series


class DeletionForm(forms.Form):
    password = own_password_field()


def _download(request: HttpRequest) -> StreamingHttpResponse:
    gm = required_gm(request)
    limits.spend(limits.EXPORTS)
    response = StreamingHttpResponse(export_data(gm=gm), content_type="application/zip")
    response["Content-Disposition"] = content_disposition_header(True, export_name(gm)) or ""
    add_never_cache_headers(response)
    return response


def _delete(request: Any, password: str) -> None:
    require_password(request, request.user, password)
    delete_account(gm=required_gm(request))


@login_required
@require_GET
def export_page(request: HttpRequest) -> StreamingHttpResponse:
    return _download(request)


@login_required
@never_cache
def deletion_page(request: HttpRequest) -> HttpResponse:
    form, gm = DeletionForm(posted(request)), required_gm(request)
    if form.is_valid():
        with refusals_into(form):
            _delete(request, **form.cleaned_data)
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    # On a phone the form is below the fold, and its refusal would go unseen.
    form.fields["password"].widget.attrs["autofocus"] = form.is_bound
    context = {
        "form": form,
        "decks": gm.decks.count(),
        "running": Series.objects.of(gm).filter(status=Series.Status.RUNNING, kind=Series.Kind.PLAYED).count(),
        "leagues": League.objects.filter(organiser=gm),
    }
    return render(request, "personal/delete.html", context)


class PersonalViewSet(viewsets.ViewSet):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=False)
    def export(self, request: Request) -> StreamingHttpResponse:
        """All your data, as a ZIP archive."""
        return _download(request)

    @extend_schema(request=PasswordSerializer, responses={204: None})
    @action(detail=False, methods=["post"], url_path="delete")
    def erase(self, request: Request) -> Response:
        """Deletes your account for good. Your opponents keep their records, against a GM with no name."""
        _delete(request, **validated(PasswordSerializer, request))
        return Response(status=204)
