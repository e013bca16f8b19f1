from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from accounts.gms import find_member
from accounts.models import GM
from cards.models import Ruleset
from matches.api import deck_by_id
from matches.challenges import services
from matches.challenges.terms import Terms, disclosure
from matches.games import DEFAULT_GAME
from matches.models import Challenge, Pace, Series
from rules.errors import Refusal

KEY = OpenApiParameter("key", str, description="From the link, for a challenge that was sent as one.")


class ChallengeSummarySerializer(serializers.ModelSerializer):
    challenger = serializers.CharField(source="challenger.slug")
    opponent = serializers.CharField(source="opponent.slug", allow_null=True)
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Challenge
        fields = [
            "id", "url", "challenger", "opponent", "audience", "game", "format", "ruleset", "kind", "pace",
            "turn_seconds", "abilities", "options", "shared_only", "status", "series", "created",
        ]  # fmt: skip


class ChallengeSerializer(ChallengeSummarySerializer):
    brings = serializers.SerializerMethodField(
        help_text="The challenger's `sets`, and how many cards have `own_figures`."
    )

    class Meta(ChallengeSummarySerializer.Meta):
        fields = [*ChallengeSummarySerializer.Meta.fields, "brings"]

    def get_brings(self, challenge: Challenge) -> dict[str, Any] | None:
        return asdict(disclosure(challenge)) if challenge.status == Challenge.Status.OPEN else None


class AcceptanceSerializer(serializers.Serializer):
    deck = serializers.IntegerField(required=False)
    shared_only = serializers.BooleanField(default=False, help_text="Refuse any card with a GM's own figures.")


class NewChallengeSerializer(AcceptanceSerializer):
    opponent = serializers.CharField(max_length=160, required=False, help_text="A GM's slug or name.")
    listed = serializers.BooleanField(default=False, help_text="With no opponent: for anyone, and not only by link.")
    bot = serializers.CharField(max_length=20, required=False, help_text="In place of an opponent. It accepts at once.")
    bot_deck = serializers.IntegerField(required=False)
    kind = serializers.ChoiceField(["played", "simulated"], default="simulated")
    pace = serializers.ChoiceField(Pace.values, default=Pace.UNTIMED.value)
    turn_seconds = serializers.IntegerField(min_value=1, required=False)
    ruleset = serializers.IntegerField(required=False)
    abilities = serializers.BooleanField(default=True)
    game = serializers.CharField(max_length=50, default=DEFAULT_GAME, help_text="For a game without decks.")
    options = serializers.DictField(child=serializers.CharField(), required=False, help_text="As `games/` lists them.")


class RematchSerializer(serializers.Serializer):
    series = serializers.IntegerField()


def _terms(given: dict[str, Any], gm: GM) -> Terms:
    if "ruleset" in given:
        given = given | {"ruleset": Ruleset.objects.usable_by(gm).filter(pk=given["ruleset"]).first()}
        if given["ruleset"] is None:
            raise Refusal("That is not a shared ruleset, or one of yours.")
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
            return Challenge.objects.of(gm) | Challenge.objects.posted()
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
        services.accept(challenge=challenge, gm=gm, deck=deck, shared_only=given["shared_only"])
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="turn-down")
    def turn_down(self, request: Request, pk: str) -> Response:
        """Declines a challenge to you, or withdraws one of yours."""
        services.turn_down(challenge=self.get_object(), gm=required_gm(request))
        return self.retrieve(request)

    @extend_schema(request=RematchSerializer)
    @action(detail=False, methods=["post"])
    def rematch(self, request: Request) -> Response:
        """Offers the same decks on the same terms, or accepts your opponent's offer of that."""
        gm, pk = required_gm(request), validated(RematchSerializer, request)["series"]
        series = Series.objects.visible_to(gm).filter(pk=pk).first()
        if series is None:
            raise Refusal(f"There is no Series with the id {pk}.")
        return Response(ChallengeSerializer(services.rematch(series=series, gm=gm)).data)
