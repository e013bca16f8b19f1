from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request

from accounts import limits
from accounts.current import current_gm
from cards.exports.sheets import card_download, template_download
from cards.search import search_from
from cards.sheets.writer import MEDIA_TYPES

_TYPE = OpenApiParameter("type", enum=list(MEDIA_TYPES), default="csv")
_FILE = {(200, media_type.partition(";")[0]): OpenApiTypes.BINARY for media_type in MEDIA_TYPES.values()}


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    limits.spend(limits.CARD_EXPORTS)
    found = search_from(request.GET, current_gm(request)).cards()
    first = found.first() if request.GET.get("set") else None
    return card_download(found, request.GET.get("type", "csv"), first.set.name if first else "cards")


@require_safe
def template(request: HttpRequest) -> HttpResponse:
    return template_download(request.GET.get("type", "csv"))


class ExportViewSet(viewsets.ViewSet):
    @extend_schema(parameters=[_TYPE, OpenApiParameter("q"), OpenApiParameter("set", int)], responses=_FILE)
    @action(detail=False)
    def cards(self, request: Request) -> HttpResponse:
        """The cards of any search, as a card sheet. It takes the parameters of `/cards/`."""
        return cards(request)

    @extend_schema(parameters=[_TYPE], responses=_FILE)
    @action(detail=False)
    def template(self, request: Request) -> HttpResponse:
        """A blank card sheet."""
        return template(request)
