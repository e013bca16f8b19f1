from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.request import Request

from matches.archive import views


class HistoryViewSet(viewsets.ViewSet):
    lookup_field = "file_type"
    lookup_value_regex = "csv|xlsx"

    @extend_schema(
        parameters=[OpenApiParameter("file_type", str, "path", enum=["csv", "xlsx"])],
        responses={(200, "application/octet-stream"): bytes},
    )
    def retrieve(self, request: Request, file_type: str) -> HttpResponse:
        """The history as a sheet. It takes the filters of `series/`."""
        return views.export(request, file_type)
