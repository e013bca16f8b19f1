from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import GM
from matches.rivalries.records import records_of, rivalry


class RecordSerializer(serializers.Serializer):
    opponent = serializers.CharField(source="opponent.slug")
    series = serializers.ListField(child=serializers.IntegerField(), help_text="[won, lost]")
    games = serializers.ListField(child=serializers.IntegerField(), help_text="[won, lost]")


class RivalryViewSet(viewsets.GenericViewSet):
    queryset = GM.objects.all()
    serializer_class = RecordSerializer
    lookup_field = "slug"
    pagination_class = None

    @extend_schema(responses=RecordSerializer(many=True), operation_id="rivalries_list")
    def retrieve(self, request: Request, slug: str) -> Response:
        """A GM's record against each opponent."""
        return Response(RecordSerializer(records_of(self.get_object()), many=True).data)

    @extend_schema(parameters=[OpenApiParameter("opponent", str, OpenApiParameter.PATH)])
    @action(detail=True, url_path=r"(?P<opponent>[-\w]+)")
    def against(self, request: Request, slug: str, opponent: str) -> Response:
        return Response(RecordSerializer(rivalry(self.get_object(), get_object_or_404(GM, slug=opponent))).data)
