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
from matches.results.folding import repeats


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
    leagues = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=100,
        required=False,
        help_text="Those to join. The guest's place in any other is withdrawn.",
    )
    fold = serializers.BooleanField(required=False, help_text="Counts once each Series that you have already.")


class OfferedLeagueSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    joining_means = serializers.CharField()


class ClaimQuestionSerializer(serializers.Serializer):
    detail = serializers.CharField()
    leagues = OfferedLeagueSerializer(many=True)
    repeats = serializers.IntegerField(help_text="How many of the guest's Series look like ones that you have.")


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

    @extend_schema(request=ClaimSerializer, responses={200: GMSerializer, 409: ClaimQuestionSerializer})
    @action(detail=False, methods=["post"])
    def claim(self, request: Request) -> Response:
        """Takes over the history of the guest whose token this is. A 409 asks for `leagues` or `fold`."""
        gm, given = required_gm(request), validated(ClaimSerializer, request)
        guest = claiming.guest_with(given["token"])
        leagues, repeated = claiming.leagues_on_offer(guest, gm), len(repeats(guest, gm))
        if (leagues and "leagues" not in given) or (repeated and "fold" not in given):
            detail = "Say which `leagues` to join, and whether to `fold` the Series that you have already."
            question = {"detail": detail, "leagues": leagues, "repeats": repeated}
            return Response(ClaimQuestionSerializer(question).data, status=409)
        return Response(GMSerializer(claiming.claim_guest(gm=gm, **given)).data)
