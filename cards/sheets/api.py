from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from cards.models import Import
from cards.sheets.options import Options
from cards.sheets.uploads import upload_sheet


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=255)
    season = serializers.CharField(default="", allow_blank=True, max_length=20)
    set = serializers.CharField(default="", allow_blank=True, max_length=115)
    player = serializers.CharField(default="", allow_blank=True, max_length=100)
    skip_bad_rows = serializers.BooleanField(default=False)
    shared = serializers.BooleanField(default=False, help_text="Into the shared catalogue. Staff only.")


class ImportSerializer(serializers.ModelSerializer):
    class Meta:
        model = Import
        fields = ["id", "filename", "shared", "status", "options", "report", "job", "created"]


class ImportViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Import.objects.none()
    serializer_class = ImportSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[Import]:
        return required_gm(self.request).imports.defer("content")

    @extend_schema(request={"multipart/form-data": UploadSerializer}, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Uploads a sheet. Poll the import until its status is no longer `waiting`."""
        given = validated(UploadSerializer, request)
        file, shared = given.pop("file"), given.pop("shared")
        upload = upload_sheet(gm=required_gm(request), file=file, options=Options(**given), shared=shared)
        return Response(ImportSerializer(upload).data, status=202)
