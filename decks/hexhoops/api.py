from collections import Counter
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import required_gm
from decks.api.base import DeckRoutes
from decks.hexhoops import teams
from decks.legality import check
from decks.models import Deck
from decks.plans import plan_of
from rules.hexhoops.house import USUAL_BOOK
from rules.hexhoops.teams import PLAYBOOK_SIZE, Book

MOST_KEYS = 100


class HexHoopsTeamSerializer(serializers.ModelSerializer):
    owner: Any = serializers.SlugRelatedField("slug", read_only=True)
    players = serializers.SerializerMethodField(help_text="Starters first. `key` is the card's id.")
    playbook = serializers.SerializerMethodField()
    schemes = serializers.SerializerMethodField()
    problems = serializers.SerializerMethodField()

    class Meta:
        model = Deck
        fields = ["id", "name", "owner", "visibility", "version", "legal", "problems", "players", "playbook", "schemes"]

    @extend_schema_field(serializers.ListField(child=serializers.DictField()))
    def get_players(self, team: Deck) -> list[dict[str, Any]]:
        return [asdict(player) for player in teams.players_of(plan_of(team))]

    def get_playbook(self, team: Deck) -> dict[str, int]:
        return Counter(teams.book_of(team).playbook)

    def get_schemes(self, team: Deck) -> list[str]:
        return [*teams.book_of(team).schemes]

    def get_problems(self, team: Deck) -> list[dict[str, str]]:
        return [asdict(problem) for problem in check(plan_of(team)).problems]


class HexHoopsTeamChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80, required=False)
    roster = serializers.IntegerField(min_value=1, max_value=2**31, required=False, help_text="A Team Mode deck's id.")
    playbook = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=PLAYBOOK_SIZE),
        required=False,
        help_text="Copies, by key.",
    )
    schemes = serializers.ListField(child=serializers.SlugField(), max_length=MOST_KEYS, required=False)
    version = serializers.IntegerField(
        required=False, help_text="The version that you last read. If the team has changed since, the answer is 409."
    )

    def validate_playbook(self, copies: dict[str, int]) -> dict[str, int]:
        if len(copies) > MOST_KEYS:
            raise serializers.ValidationError(f"Name at most {MOST_KEYS} cards.")
        return copies


class HexHoopsTeamViewSet(DeckRoutes, mixins.ListModelMixin, mixins.RetrieveModelMixin):
    """A team's id is a deck's id. Share, copy and delete it under /decks/, and bring it to a challenge as `deck`."""

    serializer_class = HexHoopsTeamSerializer
    filter_backends: Any = []

    def get_queryset(self) -> QuerySet[Deck]:
        return super().get_queryset().filter(game=teams.GAME)

    def _change(self, given: dict[str, Any], book: Book) -> dict[str, Any]:
        needs_one = "roster" in given or self.action == "create"
        roster = teams.find_roster(required_gm(self.request), str(given.get("roster", ""))) if needs_one else None
        book = teams.book_from(given.get("playbook", Counter(book.playbook)), given.get("schemes", book.schemes))
        return {"roster": roster, "book": book, "name": given.get("name", "")}

    @extend_schema(request=HexHoopsTeamChangeSerializer, responses={201: HexHoopsTeamSerializer})
    def create(self, request: Request) -> Response:
        """A Playbook or Schemes that are left out are the House's Balanced ones."""
        given = validated(HexHoopsTeamChangeSerializer, request)
        team = teams.create_team(owner=required_gm(request), **self._change(given, USUAL_BOOK))
        return Response(HexHoopsTeamSerializer(team).data, status=201)

    @extend_schema(request=HexHoopsTeamChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        team, given = self.own_deck(), validated(HexHoopsTeamChangeSerializer, request)
        teams.update_team(team=team, version=given.get("version"), **self._change(given, teams.book_of(team)))
        return Response(HexHoopsTeamSerializer(team).data)
