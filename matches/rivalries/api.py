from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import GM
from matches.records.finding import gm_at
from matches.records.gms import records_of
from matches.records.scope import Scope
from matches.records.serializers import (
    SCOPE,
    FeatsSerializer,
    PlayerRecordSerializer,
    RecordSerializer,
    SplitSerializer,
    pair,
)
from matches.rivalries.records import Rivalry, rivalry


class RivalrySerializer(RecordSerializer, FeatsSerializer):
    gm = serializers.CharField(source="gm.slug")
    points = pair("[for, against]")
    overtimes = pair()
    home = pair("Games in which the first GM was at home: [won, lost]")
    away = pair()
    with_points = serializers.IntegerField(help_text="The Series behind `points`, `comebacks` and `overtimes`.")
    with_home = serializers.IntegerField(help_text="The Series behind `home` and `away`.")
    by_opponent_deck = SplitSerializer(many=True)
    by_theme = SplitSerializer(many=True, help_text="Games, by Win Condition or the like.")
    players = PlayerRecordSerializer(many=True)
    opponent_players = PlayerRecordSerializer(many=True)
    leads = serializers.SerializerMethodField(help_text="The first GM's lead after each Series.")

    def get_leads(self, found: Rivalry) -> list[int]:
        return [lead for _, lead in found.leads]


class RivalryViewSet(viewsets.GenericViewSet):
    queryset = GM.objects.all()
    serializer_class = RecordSerializer
    lookup_field = "slug"

    @extend_schema(parameters=SCOPE, responses=RecordSerializer(many=True), operation_id="rivalries_list")
    def retrieve(self, request: Request, slug: str) -> Response:
        """A GM's record against each opponent."""
        gm = gm_at(slug)
        records: Any = records_of(gm, Scope.asked_for(request.query_params, gm=gm))
        page = self.paginate_queryset(records)
        return self.get_paginated_response(RecordSerializer(page, many=True).data)

    @extend_schema(parameters=[OpenApiParameter("opponent", str, "path"), *SCOPE], responses=RivalrySerializer)
    @action(detail=True, url_path=r"(?P<opponent>[-\w]+)")
    def against(self, request: Request, slug: str, opponent: str) -> Response:
        """Everything on the rivalry page. Its Series are at `series/?gm=…&opponent=…`."""
        gm, other = gm_at(slug), gm_at(opponent)
        scope = Scope.asked_for(request.query_params, gm=gm, opponent=other)
        return Response(RivalrySerializer(rivalry(gm, other, scope)).data)
