from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from accounts.gms import find_member
from matches.api import deck_by_id
from matches.challenges import services
from matches.models import Challenge


class ChallengeSerializer(serializers.ModelSerializer):
    challenger = serializers.CharField(source="challenger.slug")
    opponent = serializers.CharField(source="opponent.slug")
    game = serializers.CharField(source="deck.game")
    format = serializers.CharField(source="deck.format")

    class Meta:
        model = Challenge
        fields = ["id", "challenger", "opponent", "game", "format", "abilities", "status", "series", "created"]


class AcceptanceSerializer(serializers.Serializer):
    deck = serializers.IntegerField()


class NewChallengeSerializer(AcceptanceSerializer):
    opponent = serializers.CharField(max_length=160, help_text="A GM's name or slug.")
    abilities = serializers.BooleanField(default=True)


class ChallengeViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Challenge.objects.none()
    serializer_class = ChallengeSerializer
    permission_classes = [IsAuthenticated]
    filterset_fields = ["status"]

    def get_queryset(self) -> QuerySet[Challenge]:
        return Challenge.objects.of(required_gm(self.request))

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def create(self, request: Request) -> Response:
        """Offers another GM a simulated Series."""
        gm, given = required_gm(request), validated(NewChallengeSerializer, request)
        given |= {"opponent": find_member(given["opponent"]), "deck": deck_by_id(given["deck"], gm)}
        return Response(ChallengeSerializer(services.send_challenge(gm=gm, **given)).data, status=201)

    @extend_schema(request=AcceptanceSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        challenge, gm = self.get_object(), required_gm(request)
        services.accept(
            challenge=challenge, gm=gm, deck=deck_by_id(validated(AcceptanceSerializer, request)["deck"], gm)
        )
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="turn-down")
    def turn_down(self, request: Request, pk: str) -> Response:
        """Declines a challenge to you, or withdraws one of yours."""
        services.turn_down(challenge=self.get_object(), gm=required_gm(request))
        return self.retrieve(request)
