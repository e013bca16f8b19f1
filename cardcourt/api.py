"""What every API route shares."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404
from rest_framework import parsers
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.metadata import SimpleMetadata
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rules.errors import Refusal


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class Metadata(SimpleMetadata):
    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        """The schema says what each route takes. OPTIONS would guess it from a serializer that a view may not have."""
        return {}


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        most = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields and {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files"
        return Response({"detail": f"A form may have up to {most}. Send long lists as JSON."}, status=400)
    if isinstance(error, RequestDataTooBig):
        most = f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20:g} MB"
        return Response({"detail": f"Apart from its files, a request may be up to {most}."}, status=413)
    if isinstance(error, Http404) and (not error.args or str(error).endswith("matches the given query.")):
        error = NotFound("There is nothing at this address, or it is private to another GM.")
    return exception_handler(error, context)
