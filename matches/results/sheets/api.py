from dataclasses import replace

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from matches.leagues.finding import league_by_id
from matches.models import ResultImport
from matches.results.sheets import uploads
from matches.results.sheets.report import DATE_ORDERS, SCORE_ORDERS, Options


class ResultImportSerializer(serializers.ModelSerializer):
    class Meta:
        model = ResultImport
        fields = ["id", "filename", "league", "status", "options", "report", "job", "created"]


class ReadingSerializer(serializers.Serializer):
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    score_order = serializers.ChoiceField(SCORE_ORDERS, required=False)
    skip_bad_rows = serializers.BooleanField(required=False)
    dry_run = serializers.BooleanField(default=False)


class AnswersSerializer(ReadingSerializer):
    names = serializers.DictField(
        child=serializers.CharField(max_length=160),
        required=False,
        help_text="For a name in the sheet: `guest`, `me`, or `@` and a member's name.",
    )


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
