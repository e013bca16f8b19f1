from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from cards.rulesets.store import find_ruleset
from matches.api import deck_by_id
from matches.lab import services
from matches.lab.proposals import apply_proposals
from matches.lab.quota import quota_of
from matches.lab.shapes import FINDINGS
from matches.models import MAX_SEED, Study
from rules.legends.lab.improve import USUAL_SERIES

LARGEST_SEED = MAX_SEED // 2


class StudySummarySerializer(serializers.ModelSerializer):
    progress = serializers.IntegerField(help_text="Per cent.")
    bots = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Study
        fields = [
            "id", "kind", "title", "deck", "ruleset", "status", "why_stopped", "seed", "bots", "most_series",
            "played", "progress", "created", "finished",
        ]  # fmt: skip


class StudySerializer(StudySummarySerializer):
    findings = serializers.SerializerMethodField(help_text="So far, by its kind. Null until the first Series are in.")

    class Meta(StudySummarySerializer.Meta):
        fields = [*StudySummarySerializer.Meta.fields, "findings"]

    @extend_schema_field(FINDINGS)
    def get_findings(self, study: Study) -> Any:
        return study.findings


class SeededSerializer(serializers.Serializer):
    seed = serializers.IntegerField(min_value=0, max_value=LARGEST_SEED, required=False)


class CoachedSerializer(SeededSerializer):
    bots = serializers.ListField(child=serializers.CharField(max_length=20), min_length=2, max_length=2, required=False)


class OddsSerializer(CoachedSerializer):
    deck = serializers.IntegerField()
    against = serializers.IntegerField(required=False, allow_null=True, help_text="Leave it out for the field.")
    series = serializers.IntegerField(min_value=1, max_value=services.MOST_SERIES, default=services.USUAL_ODDS_SERIES)
    abilities = serializers.BooleanField(default=True)


class ImproveSerializer(SeededSerializer):
    deck = serializers.IntegerField()
    owned_only = serializers.BooleanField(default=False, help_text="Propose only cards in your collection.")
    series = serializers.IntegerField(min_value=200, max_value=services.MOST_SERIES, default=USUAL_SERIES)


class BalanceSerializer(CoachedSerializer):
    ruleset = serializers.IntegerField(required=False, help_text="Leave it out for the standard one.")
    ruleset_key = serializers.CharField(default="", max_length=24, help_text="To use another GM's ruleset.")
    series = serializers.IntegerField(
        min_value=1, max_value=services.MOST_SERIES, default=services.USUAL_BALANCE_SERIES
    )


class ApplySerializer(serializers.Serializer):
    proposals = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=100,
        required=False,
        help_text="Places, from 0. By default, those recommended.",
    )


class AppliedSerializer(serializers.Serializer):
    deck = serializers.IntegerField()
    version = serializers.IntegerField()


class QuotaSerializer(serializers.Serializer):
    limit = serializers.IntegerField(help_text="Series between `quick` bots, in any 24 hours.")
    used = serializers.IntegerField()
    left = serializers.IntegerField()
    running = serializers.IntegerField()
    most_running = serializers.IntegerField()


class StudyViewSet(viewsets.ReadOnlyModelViewSet):
    """Your studies in the lab. Poll one until its status is no longer `running`: its findings sharpen meanwhile."""

    queryset = Study.objects.none()
    permission_classes = [IsAuthenticated]
    filterset_fields = ["kind", "status"]

    def get_serializer_class(self) -> type[StudySummarySerializer]:
        return StudySummarySerializer if self.action == "list" else StudySerializer

    def get_queryset(self) -> QuerySet[Study]:
        studies = Study.objects.of(required_gm(self.request))
        return studies.defer("findings") if self.action == "list" else studies

    @extend_schema(request=OddsSerializer, responses={202: StudySerializer})
    @action(detail=False, methods=["post"])
    def odds(self, request: Request) -> Response:
        """How often a deck wins against another, or against the field of public decks."""
        gm, given = required_gm(request), validated(OddsSerializer, request)
        given |= {name: deck_by_id(given[name], gm) for name in ("deck", "against") if given.get(name) is not None}
        return _accepted(services.start_odds(gm=gm, **given))

    @extend_schema(request=ImproveSerializer, responses={202: StudySerializer})
    @action(detail=False, methods=["post"])
    def improve(self, request: Request) -> Response:
        """Searches for swaps and a star for one of your decks. It changes nothing until you apply them."""
        gm, given = required_gm(request), validated(ImproveSerializer, request)
        return _accepted(services.start_improving(gm=gm, deck=deck_by_id(given.pop("deck"), gm), **given))

    @extend_schema(request=BalanceSerializer, responses={202: StudySerializer})
    @action(detail=False, methods=["post"])
    def balance(self, request: Request) -> Response:
        """A balance report for a ruleset."""
        gm, given = required_gm(request), validated(BalanceSerializer, request)
        ruleset = find_ruleset(given.pop("ruleset", None), gm, given.pop("ruleset_key"))
        return _accepted(services.start_balance(gm=gm, ruleset=ruleset, **given))

    @extend_schema(responses=QuotaSerializer)
    @action(detail=False)
    def quota(self, request: Request) -> Response:
        return Response(QuotaSerializer(quota_of(required_gm(request))).data)

    @extend_schema(request=None, responses=StudySerializer)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """Stops it, keeps what it has found, and gives the rest back to your quota."""
        study = self.get_object()
        services.stop_study(study=study)
        return Response(StudySerializer(study).data)

    @extend_schema(request=ApplySerializer, responses=AppliedSerializer)
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        """Makes a search's proposals in its deck."""
        study = self.get_object()
        deck = apply_proposals(study=study, places=validated(ApplySerializer, request).get("proposals"))
        return Response({"deck": deck.pk, "version": deck.version})


def _accepted(study: Study) -> Response:
    return Response(StudySerializer(study).data, status=202)
