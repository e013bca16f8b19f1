from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from cards.models import Import
from cards.sheets import review
from cards.sheets.forms import sheet_of
from cards.sheets.options import END, KINDS, START, Options
from cards.sheets.undo import undo_import
from cards.sheets.uploads import confirm, discard, imports_of, revise, upload_sheet


def _text(most: int, help_text: str = "") -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=most, help_text=help_text)


class OptionsSerializer(serializers.Serializer):
    season = _text(20)
    set = _text(115)
    player = _text(100, "Whose career page it is.")
    kind = serializers.ChoiceField(KINDS, required=False, allow_blank=True)
    league = _text(10)
    bare_year = serializers.ChoiceField([START, END], required=False, allow_blank=True)
    complete = serializers.BooleanField(allow_null=True, required=False, help_text="The whole league, career or set.")
    columns = serializers.JSONField(required=False, help_text='Headers and their roles: {"Scored": "points"}.')
    worksheet = _text(100)
    subset = _text(200)
    skip_bad_rows = serializers.BooleanField(required=False)
    replace_cards = serializers.BooleanField(required=False)
    copy_shared = serializers.BooleanField(required=False)
    shared = serializers.BooleanField(required=False, help_text="Into the shared catalogue. Staff only.")

    def validate_columns(self, columns: Any) -> dict[str, str]:
        field = serializers.DictField(child=serializers.CharField(max_length=40))
        if len(columns := field.run_validation(columns)) > 100 or not "".join(columns).isprintable():
            raise serializers.ValidationError("Name up to 100 columns, each by its header or its letter.")
        return dict(columns)


class UploadSerializer(OptionsSerializer):
    file = serializers.FileField(max_length=255, required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="A table, in place of a file.")
    preview = serializers.BooleanField(default=False, help_text="Saves nothing until it is confirmed.")


class ConfirmSerializer(serializers.Serializer):
    skip_bad_rows = serializers.BooleanField(default=False)


class ImportSerializer(serializers.ModelSerializer):
    progress = serializers.IntegerField(source="job.progress", default=100, read_only=True, help_text="Per cent.")

    class Meta:
        model = Import
        fields = ["id", "filename", "shared", "status", "progress", "options", "report", "job", "created"]


class ImportViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Import.objects.none()
    serializer_class = ImportSerializer
    permission_classes = [IsAuthenticated]
    filterset_fields = ["status"]

    def get_queryset(self) -> QuerySet[Import]:
        return imports_of(required_gm(self.request))

    @extend_schema(request=UploadSerializer, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Uploads a sheet. Poll the import until its status is no longer `waiting`."""
        given = validated(UploadSerializer, request)
        file = sheet_of(given.pop("file", None), given.pop("text", ""))
        how = {"shared": given.pop("shared", False), "preview": given.pop("preview")}
        upload = upload_sheet(gm=required_gm(request), file=file, options=Options(**given), **how)
        return Response(ImportSerializer(upload).data, status=202)

    @extend_schema(request=OptionsSerializer, responses={202: ImportSerializer})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Previews the sheet again, with these options changed."""
        upload, given = self.get_object(), validated(OptionsSerializer, request, partial=True)
        shared = given.pop("shared", upload.shared)
        revise(upload=upload, gm=required_gm(request), options=Options(**upload.options | given), shared=shared)
        return Response(ImportSerializer(upload).data, status=202)

    def destroy(self, request: Request, pk: str) -> Response:
        """Discards an import that has saved nothing."""
        discard(upload=self.get_object())
        return Response(status=204)

    @extend_schema(request=ConfirmSerializer, responses={202: ImportSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Imports a previewed sheet."""
        upload = self.get_object()
        confirm(upload=upload, gm=required_gm(request), **validated(ConfirmSerializer, request))
        return Response(ImportSerializer(upload).data, status=202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Takes an import back, but for what is in use."""
        upload = self.get_object()
        undo_import(upload=upload, gm=required_gm(request))
        return Response(ImportSerializer(upload).data)


class AnswerField(serializers.CharField):
    def __init__(self, words: tuple[str, ...], **options: Any) -> None:
        self._words = words
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> Any:
        return review.answer_of(super().to_internal_value(data), self._words)


class NamesakeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    career = serializers.CharField()


class DoubtfulNameSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    where = serializers.CharField()
    candidates = NamesakeSerializer(many=True)


class NameAnswerSerializer(serializers.Serializer):
    player = AnswerField(words=(review.NEW_PERSON, review.NOBODY), help_text="A player's id, `new` or `nobody`.")


class ReviewViewSet(viewsets.GenericViewSet):
    serializer_class = DoubtfulNameSerializer
    permission_classes = [IsAuthenticated]
    filter_backends = []

    def list(self, request: Request) -> Response:
        """The names that wait for you to say whom they mean."""
        page: Any = self.paginate_queryset(review.open_cases(required_gm(request)))  # type: ignore[arg-type]
        return self.get_paginated_response(DoubtfulNameSerializer(review.with_candidates(page), many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("id", str, "path")], request=NameAnswerSerializer, responses={204: None}
    )
    @action(detail=True, methods=["post"])
    def decide(self, request: Request, pk: str) -> Response:
        """Links the name. The answer is remembered."""
        gm = required_gm(request)
        if review.find_case(gm, pk) is None:
            raise NotFound
        review.decide(gm=gm, case_id=pk, answer=validated(NameAnswerSerializer, request)["player"])
        return Response(status=204)
