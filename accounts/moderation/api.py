from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAdminUser, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import GMSerializer, validated
from accounts.current import required_gm
from accounts.gms import find_member
from accounts.models import GM, Report, Takedown
from accounts.moderation import blocks, reports, sanctions
from accounts.moderation.subjects import KINDS


class NewBlockSerializer(serializers.Serializer):
    gm = serializers.CharField(max_length=160, help_text="A slug.")


class NewReportSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(KINDS))
    subject = serializers.CharField(max_length=160, help_text="Its id, or a GM's slug.")
    key = serializers.CharField(max_length=40, default="", help_text="From the link of an unlisted deck or a ruleset.")
    reason = serializers.CharField(max_length=reports.LONGEST_REASON)


class ReportSerializer(serializers.ModelSerializer):
    by = GMSerializer()
    owner = GMSerializer()

    class Meta:
        model = Report
        fields = ["id", "kind", "subject_id", "title", "url", "excerpt", "owner", "by", "reason", "status", "created"]


class SettleSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField([outcome.value for outcome in reports.OUTCOMES])
    reason = serializers.CharField(max_length=reports.LONGEST_REASON, default="", help_text="Shown to the owner.")


class TakedownSerializer(serializers.ModelSerializer):
    owner = GMSerializer()

    class Meta:
        model = Takedown
        fields = ["id", "kind", "subject_id", "title", "owner", "reason", "created"]


class SuspensionSerializer(GMSerializer):
    reason = serializers.CharField(source="user.suspended_for")

    class Meta(GMSerializer.Meta):
        fields = [*GMSerializer.Meta.fields, "reason"]


class BlockViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """The GMs whom you have blocked."""

    queryset = GM.objects.none()
    serializer_class = GMSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[GM]:
        return GM.objects.filter(pk__in=required_gm(self.request).blocks.values("gm"))

    @extend_schema(request=NewBlockSerializer, responses={201: GMSerializer})
    def create(self, request: Request) -> Response:
        gm = find_member(validated(NewBlockSerializer, request)["gm"], by_slug=True)
        blocks.block(by=required_gm(request), gm=gm)
        return Response(GMSerializer(gm).data, status=201)

    def perform_destroy(self, instance: GM) -> None:
        blocks.unblock(by=required_gm(self.request), gm=instance)


class ReportViewSet(viewsets.ReadOnlyModelViewSet):
    """Your own reports. Staff see everyone's."""

    queryset = Report.objects.none()
    serializer_class = ReportSerializer
    permission_classes = [IsAuthenticated]
    filterset_fields = ["status"]

    def get_queryset(self) -> QuerySet[Report]:
        gm, every = required_gm(self.request), Report.objects.select_related("by", "owner")
        return every if gm.is_staff else every.filter(by=gm)

    @extend_schema(request=NewReportSerializer, responses={201: ReportSerializer})
    def create(self, request: Request) -> Response:
        gm, given = required_gm(request), validated(NewReportSerializer, request)
        kind = KINDS[given["kind"]]
        subject = kind.find(given["subject"], gm=gm, key=given["key"])
        if subject is None:
            raise NotFound(f"There is no such {kind.noun} that you can see.")
        made = reports.report(by=gm, subject=subject, reason=given["reason"])
        return Response(ReportSerializer(made).data, status=201)

    @extend_schema(request=SettleSerializer)
    @action(detail=True, methods=["post"], permission_classes=[IsAdminUser])
    def settle(self, request: Request, pk: str) -> Response:
        """Staff only. Suspending its owner also unpublishes the thing."""
        report = self.get_object()
        reports.settle(report=report, staff=required_gm(request), **validated(SettleSerializer, request))
        return Response(ReportSerializer(report).data)


class TakedownViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """What staff have unpublished of yours. Staff see everyone's, and delete one to let its thing be shared again."""

    queryset = Takedown.objects.none()
    serializer_class = TakedownSerializer

    def get_permissions(self) -> list[Any]:
        return [IsAdminUser() if self.action == "destroy" else IsAuthenticated()]

    def get_queryset(self) -> QuerySet[Takedown]:
        gm, every = required_gm(self.request), Takedown.objects.select_related("owner")
        return every if gm.is_staff else every.filter(owner=gm)

    def perform_destroy(self, instance: Takedown) -> None:
        sanctions.lift(takedown=instance)


class SuspensionViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """Staff only: the suspended GMs. Deleting a suspension reinstates its GM."""

    queryset = sanctions.suspended()
    serializer_class = SuspensionSerializer
    permission_classes = [IsAdminUser]
    lookup_field = "slug"

    def perform_destroy(self, instance: GM) -> None:
        sanctions.reinstate(gm=instance)
