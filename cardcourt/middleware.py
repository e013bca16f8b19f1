from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from rules.errors import Refusal

Handler = Callable[[HttpRequest], HttpResponse]

# Style attributes carry team colours and the widths of meters. No script is ever inline.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
FORM_OVERHEAD = 64 * 1024


def content_security_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def limit_request_size(respond: Handler) -> Handler:
    """Refuses an oversized upload from its header, before Django spools it to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD:
            return respond(request)
        message = f"An upload may be up to {settings.MAX_UPLOAD_BYTES // 2**20} MB. Split the file."
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": message}, status=413)
        return render(request, "refusal.html", {"message": message}, status=413)

    return middleware


def htmx_follows_sign_in(respond: Handler) -> Handler:
    """When a session has ended, sends the whole tab to sign in, rather than swapping that page into a panel."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        page = request.headers.get("HX-Current-URL")
        if page and response.get("Location", "").startswith(reverse(settings.LOGIN_URL)):
            return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
        return response

    return middleware


class RefusalPage(MiddlewareMixin):
    """Shows a refusal that no form caught."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return render(request, "refusal.html", {"message": str(error)}, status=400)
        return None
