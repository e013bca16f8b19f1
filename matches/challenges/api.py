from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from accounts.gms import find_member
from accounts.models import GM
from accounts.moderation.blocks import apart_from
from cards.rulesets.store import find_ruleset
from matches.api import deck_by_id
from matches.challenges import services
from matches.challenges.serializers import (
    AcceptanceSerializer,
    ChallengeSerializer,
    ChallengeSummarySerializer,
    NewChallengeSerializer,
)
from matches.challenges.terms import Terms
from matches.models import Challenge
from rules.errors import Refusal

KEY = OpenApiParameter("key", str, description="From the link, for a challenge that was sent as one.")


def _terms(given: dict[str, Any], gm: GM) -> Terms:
    if "ruleset" in given:
        given = given | {"ruleset": find_ruleset(given["ruleset"], gm)}
    return Terms(**{name: given[name] for name in Terms.__dataclass_fields__ if name in given})


@extend_schema(parameters=[KEY])
class ChallengeViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Challenge.objects.none()
    permission_classes = [IsAuthenticated]
    filterset_fields = ["status", "audience"]

    def get_serializer_class(self) -> type[ChallengeSummarySerializer]:
        return ChallengeSummarySerializer if self.action == "list" else ChallengeSerializer

    def get_queryset(self) -> QuerySet[Challenge]:
        gm = required_gm(self.request)
        if self.action == "list":
            return Challenge.objects.of(gm) | Challenge.objects.posted().exclude(challenger__in=apart_from(gm))
        return Challenge.objects.visible_to(gm, self.request.query_params.get("key", ""))

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def create(self, request: Request) -> Response:
        """Offers a Series to a GM, to a bot, to whoever has its `url`, or to anyone."""
        gm, given = required_gm(request), validated(NewChallengeSerializer, request)
        deck, against = (deck_by_id(given[name], gm) if name in given else None for name in ("deck", "bot_deck"))
        terms = _terms(given, gm)
        if "bot" in given and "opponent" in given:
            raise Refusal("Challenge a GM or a bot, not both.")
        if "bot" in given:
            challenge = services.challenge_bot(
                gm=gm, deck=deck, against=against, bot=given["bot"], terms=terms
            ).challenge
        else:
            opponent = find_member(given["opponent"], by_slug=True) if "opponent" in given else None
            challenge = services.send_challenge(
                gm=gm, opponent=opponent, deck=deck, terms=terms, listed=given["listed"]
            )
        return Response(ChallengeSerializer(challenge).data, status=201)

    @extend_schema(request=AcceptanceSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        challenge, gm, given = self.get_object(), required_gm(request), validated(AcceptanceSerializer, request)
        deck = deck_by_id(given["deck"], gm) if "deck" in given else None
        services.accept(
            challenge=challenge, gm=gm, deck=deck, shared_only=given["shared_only"], shown=given.get("shown", "")
        )
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        services.decline(challenge=self.get_object(), gm=required_gm(request))
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        services.withdraw(challenge=self.get_object(), gm=required_gm(request))
        return self.retrieve(request)
