from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from matches.leagues.finding import league_by_id
from matches.models import ResultImport
from matches.results.sheets import undo, uploads
from matches.results.sheets.headings import LABELS
from matches.results.sheets.report import ANSWERS, Options


class ResultImportSerializer(serializers.ModelSerializer):
    class Meta:
        model = ResultImport
        fields = ["id", "filename", "league", "status", "options", "report", "job", "created"]


class ReadingSerializer(serializers.Serializer):
    date_order = serializers.ChoiceField(ANSWERS["date_order"], required=False)
    score_order = serializers.ChoiceField(ANSWERS["score_order"], required=False)
    year = serializers.RegexField(r"^(19|20)[0-9]{2}$", required=False)
    blank_dates = serializers.ChoiceField(ANSWERS["blank_dates"], required=False)
    near_repeats = serializers.ChoiceField(ANSWERS["near_repeats"], required=False)
    fixtures_from = serializers.ChoiceField(ANSWERS["fixtures_from"], required=False)
    skip_bad_rows = serializers.BooleanField(required=False)
    dry_run = serializers.BooleanField(default=False)


class ByTextField(serializers.DictField):
    """Its keys are checked as text too: PostgreSQL cannot store a null character."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        found = super().to_internal_value(data)
        for key in found:
            serializers.CharField(allow_blank=True).run_validation(key)
        return found


class AnswersSerializer(ReadingSerializer):
    names = ByTextField(
        child=serializers.CharField(max_length=160),
        required=False,
        help_text="For a name in the sheet: `guest`, `me`, `@` and a member's name, or another name.",
    )
    columns = ByTextField(
        child=serializers.ChoiceField(list(LABELS), allow_blank=True),
        required=False,
        help_text="For a heading: what its column holds, or an empty string to pass it over.",
    )
    mended = ByTextField(
        child=ByTextField(child=serializers.CharField(max_length=200, allow_blank=True)),
        required=False,
        help_text="For a row, like `12` or `2024!12` in a file of several worksheets: its problem's `cells`, mended.",
    )


class DeletionsSerializer(serializers.Serializer):
    agree = serializers.BooleanField(write_only=True)
    answered = serializers.IntegerField(read_only=True)


class ResultUploadSerializer(ReadingSerializer):
    file = serializers.FileField()
    game = serializers.SlugField(required=False)
    league = serializers.IntegerField(required=False)
    fill_fixtures = serializers.BooleanField(required=False)


class ResultImportViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = ResultImport.objects.none()
    serializer_class = ResultImportSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[ResultImport]:
        return ResultImport.objects.filter(by=required_gm(self.request)).defer("content")

    @extend_schema(
        request={MultiPartParser.media_type: ResultUploadSerializer}, responses={202: ResultImportSerializer}
    )
    def create(self, request: Request) -> Response:
        """Poll it until it is no longer `waiting`. If it is `previewed`, its report says what stands in the way."""
        gm, given = required_gm(request), validated(ResultUploadSerializer, request)
        file, league, save = given.pop("file"), league_by_id(given.pop("league", None), gm), not given.pop("dry_run")
        upload = uploads.upload_results(gm=gm, file=file, options=Options(**given), league=league, save=save)
        return Response(ResultImportSerializer(upload).data, status=202)

    @extend_schema(request=AnswersSerializer, responses={202: ResultImportSerializer})
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: str) -> Response:
        """Reads a previewed sheet again with these answers, and saves it."""
        upload, given = self.get_object(), validated(AnswersSerializer, request)
        save = not given.pop("dry_run")
        upload = uploads.read_again(upload=upload, options=replace(uploads.options_of(upload), **given), save=save)
        return Response(ResultImportSerializer(upload).data, status=202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Removes what it added. Where another GM stands behind a result, its deletion is proposed to them."""
        upload = self.get_object()
        undo.undo_import(by=upload.by, upload=upload)
        return Response(ResultImportSerializer(upload).data)

    @extend_schema(request=DeletionsSerializer, responses=DeletionsSerializer)
    @action(detail=True, methods=["post"])
    def deletions(self, request: Request, pk: str) -> Response:
        """Answers at once every deletion that another GM's undoing of this import proposes to you."""
        gm = required_gm(request)
        upload = get_object_or_404(undo.imports_naming(gm), pk=pk)
        return Response(
            {"answered": undo.answer_deletions(by=gm, upload=upload, **validated(DeletionsSerializer, request))}
        )
