from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from matches.history import views


class ExportView(APIView):
    @extend_schema(
        operation_id="series_export_sheet",
        parameters=[OpenApiParameter("file_type", str, "path", enum=["csv", "xlsx"])],
        responses={(200, "application/octet-stream"): bytes},
    )
    def get(self, request: Request, file_type: str) -> HttpResponse:
        """The history as a sheet. It takes the filters of `series/`."""
        return views.export(request, file_type)
