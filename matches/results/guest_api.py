from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import GMSerializer, validated
from accounts.current import required_gm
from accounts.models import GM
from matches.results import claiming


class GuestSerializer(serializers.ModelSerializer):
    claim_url = serializers.SerializerMethodField()

    class Meta:
        model = GM
        fields = ["slug", "name", "claim_token", "claim_url"]
        read_only_fields = ["slug"]

    def get_claim_url(self, guest: GM) -> str:
        return claiming.claim_url(guest)


class ClaimSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=40)


class GuestViewSet(viewsets.ReadOnlyModelViewSet):
    """Your guests who have not been claimed."""

    queryset = GM.objects.none()
    serializer_class = GuestSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[GM]:
        return claiming.guests_of(required_gm(self.request))

    @action(detail=True, methods=["post"])
    def rename(self, request: Request, slug: str) -> Response:
        """The name of another of your guests merges the two."""
        guest, given = self.get_object(), validated(GuestSerializer, request)
        return Response(GuestSerializer(claiming.rename_guest(host=required_gm(request), guest=guest, **given)).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-link")
    def renew_link(self, request: Request, slug: str) -> Response:
        renewed = claiming.renew_claim_link(host=required_gm(request), guest=self.get_object())
        return Response(GuestSerializer(renewed).data)

    @extend_schema(request=ClaimSerializer, responses=GMSerializer)
    @action(detail=False, methods=["post"])
    def claim(self, request: Request) -> Response:
        """Takes over the history of the guest whose token this is."""
        guest = claiming.claim_guest(gm=required_gm(request), **validated(ClaimSerializer, request))
        return Response(GMSerializer(guest).data)
