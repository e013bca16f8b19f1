from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from accounts.models import GM
from decks.models import Deck
from jobs.api import JobSerializer
from matches.api import deck_by_id
from matches.leagues import seasons, services, simulating
from matches.leagues import serializers as shapes
from matches.leagues.finding import member_named, visible_fixtures
from matches.leagues.overview import meeting_of, overview
from matches.leagues.playing import challenge_for
from matches.models import Fixture, League, Season

TERMS = ("name", "format", "ruleset", "abilities", "options", "public")
SEASON, NUMBER = r"seasons/(?P<number>[0-9]{1,4})", OpenApiParameter("number", int, "path")


def _deck(given: dict[str, Any], gm: GM) -> Deck | None:
    return None if given["deck"] is None else deck_by_id(given["deck"], gm)


class LeagueViewSet(viewsets.ReadOnlyModelViewSet):
    """The public leagues, and those that you are in."""

    queryset = League.objects.none()
    serializer_class = shapes.LeagueSerializer
    filterset_fields = ["game", "public"]

    def get_queryset(self) -> QuerySet[League]:
        leagues = League.objects.visible_to(current_gm(self.request)).select_related("organiser")
        return leagues.prefetch_related("memberships__gm", "memberships__deck", "seasons__champion")

    def _shown(self, league: League, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=league.pk)).data, status=status)

    def _member(self, league: League, given: dict[str, Any]) -> GM:
        return member_named(league, given["gm"]) if "gm" in given else required_gm(self.request)

    def create(self, request: Request) -> Response:
        given = validated(shapes.LeagueSerializer, request)
        return self._shown(services.start_league(gm=required_gm(request), **given), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        league, given = self.get_object(), validated(shapes.LeagueSerializer, request, partial=True)
        terms = {name: given.get(name, getattr(league, name)) for name in TERMS}
        return self._shown(services.change_league(gm=required_gm(request), league=league, **terms))

    def destroy(self, request: Request, pk: str) -> Response:
        services.delete_league(gm=required_gm(request), league=self.get_object())
        return Response(status=204)

    @extend_schema(request=shapes.JoinSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Lets its organiser log, import and simulate your results against its members."""
        gm, given = required_gm(request), validated(shapes.JoinSerializer, request)
        return self._shown(services.join(gm=gm, invite=given["invite"], deck=_deck(given, gm)))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        gm = required_gm(request)
        services.remove_member(gm=gm, league=self.get_object(), member=gm)
        return Response(status=204)

    @extend_schema(request=shapes.MemberSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, pk: str) -> Response:
        """The organiser removes a member."""
        league, given = self.get_object(), validated(shapes.MemberSerializer, request)
        services.remove_member(gm=required_gm(request), league=league, member=member_named(league, given["gm"]))
        return Response(status=204)

    @extend_schema(request=shapes.MemberDeckSerializer)
    @action(detail=True, methods=["post"])
    def deck(self, request: Request, pk: str) -> Response:
        """Enters the deck for your simulated fixtures, or for a guest's."""
        gm, league, given = required_gm(request), self.get_object(), validated(shapes.MemberDeckSerializer, request)
        services.enter_deck(gm=gm, league=league, member=self._member(league, given), deck=_deck(given, gm))
        return self._shown(league)

    @extend_schema(request=shapes.LeagueGuestSerializer)
    @action(detail=True, methods=["post"])
    def guests(self, request: Request, pk: str) -> Response:
        league = self.get_object()
        services.add_guest(gm=required_gm(request), league=league, **validated(shapes.LeagueGuestSerializer, request))
        return self._shown(league)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-invite")
    def renew_invite(self, request: Request, pk: str) -> Response:
        league = self.get_object()
        services.renew_invite(gm=required_gm(request), league=league)
        return self._shown(league)

    @extend_schema(request=shapes.NewSeasonSerializer, responses={201: shapes.OverviewSerializer})
    @action(detail=True, methods=["post"])
    def seasons(self, request: Request, pk: str) -> Response:
        """Starts the next season."""
        league, given = self.get_object(), validated(shapes.NewSeasonSerializer, request)
        season = seasons.start_season(gm=required_gm(request), league=league, **given)
        return Response(shapes.OverviewSerializer(overview(season)).data, status=201)

    def _season(self, number: str) -> Season:
        return get_object_or_404(self.get_object().seasons, number=number)

    @extend_schema(parameters=[NUMBER], responses=shapes.OverviewSerializer)
    @action(detail=True, url_path=SEASON)
    def season(self, request: Request, pk: str, number: str) -> Response:
        """A season's standings and every fixture."""
        return Response(shapes.OverviewSerializer(overview(self._season(number))).data)

    @extend_schema(parameters=[NUMBER], request=shapes.SimulationSerializer, responses={202: JobSerializer})
    @action(detail=True, methods=["post"], url_path=f"{SEASON}/simulate")
    def simulate(self, request: Request, pk: str, number: str) -> Response:
        """Follow its progress at `jobs/`."""
        season, given = self._season(number), validated(shapes.SimulationSerializer, request)
        job = simulating.start_simulating(gm=required_gm(request), season=season, **given)
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(parameters=[NUMBER], request=None, responses=shapes.OverviewSerializer)
    @action(detail=True, methods=["post"], url_path=f"{SEASON}/stop")
    def stop(self, request: Request, pk: str, number: str) -> Response:
        """Stops a season's simulation after the present Series."""
        simulating.stop_simulating(gm=required_gm(request), season=self._season(number))
        return Response(shapes.OverviewSerializer(overview(self._season(number))).data)


class FixtureViewSet(viewsets.GenericViewSet):
    """To log a fixture's result, post to `results/` with its id."""

    queryset = Fixture.objects.none()
    serializer_class = shapes.MeetingSerializer

    def get_queryset(self) -> QuerySet[Fixture]:
        return visible_fixtures(current_gm(self.request))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(shapes.MeetingSerializer(meeting_of(self.get_object())).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def simulate(self, request: Request, pk: str) -> Response:
        fixture = self.get_object()
        job = simulating.start_simulating(gm=required_gm(request), season=fixture.season, fixture=fixture)
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(request=shapes.WalkoverSerializer)
    @action(detail=True, methods=["post"])
    def walkover(self, request: Request, pk: str) -> Response:
        fixture, named = self.get_object(), validated(shapes.WalkoverSerializer, request)["winner"]
        winner = member_named(fixture.season.league, named) if named else None
        seasons.award_walkover(gm=required_gm(request), fixture=fixture, winner=winner)
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.FixtureChallengeSerializer)
    @action(detail=True, methods=["post"])
    def challenge(self, request: Request, pk: str) -> Response:
        """Challenges your opponent in this fixture, on the league's terms."""
        gm, fixture = required_gm(request), self.get_object()
        given = validated(shapes.FixtureChallengeSerializer, request)
        challenge_for(gm=gm, fixture=fixture, **given | {"deck": _deck(given, gm)})
        return self.retrieve(request, pk)
