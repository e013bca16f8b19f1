from rest_framework import serializers

from accounts.current import current_gm
from cards.models import Ruleset
from matches.games import DEFAULT_GAME
from matches.leagues.decks import deck_name_for
from matches.leagues.forms import KINDS, PACES
from matches.leagues.overview import Meeting, State
from matches.models import League, Membership, Season


def _slug(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.slug", allow_null=True, read_only=True)


class MembershipSerializer(serializers.ModelSerializer):
    gm = _slug("gm")
    deck_name = serializers.SerializerMethodField(help_text="Null for a starter deck, or one that you may not see.")

    class Meta:
        model = Membership
        fields = ["gm", "deck_name"]

    def get_deck_name(self, membership: Membership) -> str | None:
        return deck_name_for(membership, current_gm(self.context["request"]))


class SeasonSummarySerializer(serializers.ModelSerializer):
    champion = _slug("champion")

    class Meta:
        model = Season
        fields = ["league", "number", "stage", "playoff_places", "champion", "job"]


class LeagueSerializer(serializers.ModelSerializer):
    organiser = _slug("organiser")
    game = serializers.SlugField(default=DEFAULT_GAME)
    ruleset = serializers.PrimaryKeyRelatedField(queryset=Ruleset.objects.all(), required=False, allow_null=True)
    options = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="As `games/` lists them, but the format."
    )
    invite = serializers.SerializerMethodField(help_text="For the organiser alone.")
    members = MembershipSerializer(source="memberships", many=True, read_only=True)
    seasons = SeasonSummarySerializer(many=True, read_only=True)

    class Meta:
        model = League
        fields = [
            "id",
            "name",
            "organiser",
            "game",
            "format",
            "ruleset",
            "abilities",
            "options",
            "public",
            "invite",
            "members",
            "seasons",
        ]

    def get_invite(self, league: League) -> str | None:
        return league.invite if current_gm(self.context["request"]) == league.organiser else None


class StandingSerializer(serializers.Serializer):
    place = serializers.IntegerField()
    gm = _slug("entry.gm")
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    games_won = serializers.IntegerField()
    games_lost = serializers.IntegerField()
    tie_break = serializers.CharField()
    seed = serializers.IntegerField(source="entry.seed", allow_null=True)
    withdrawn = serializers.BooleanField(source="entry.withdrawn")


class MeetingSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="fixture.pk")
    league = serializers.IntegerField(source="fixture.season.league_id")
    season = serializers.IntegerField(source="fixture.season.number")
    playoff = serializers.BooleanField(source="fixture.playoff")
    round = serializers.IntegerField(source="fixture.round")
    state = serializers.ChoiceField(State.values)
    gms = serializers.SerializerMethodField()
    score = serializers.SerializerMethodField(help_text="Games won, or the points of a single Game.")
    winner = _slug("winner")
    series = serializers.IntegerField(source="fixture.series_id", allow_null=True)
    challenge = serializers.IntegerField(source="fixture.challenge_id", allow_null=True)

    def get_gms(self, meeting: Meeting) -> list[str | None]:
        return [side.gm.slug if side.gm else None for side in meeting.sides]

    def get_score(self, meeting: Meeting) -> list[int | None]:
        return [side.score for side in meeting.sides]


class OverviewSerializer(serializers.Serializer):
    season = SeasonSummarySerializer()
    standings = StandingSerializer(many=True)
    fixtures = MeetingSerializer(source="meetings", many=True)


class LeagueDeckSerializer(serializers.Serializer):
    deck = serializers.IntegerField(allow_null=True, default=None, help_text="Null borrows a starter deck.")


class JoinSerializer(LeagueDeckSerializer):
    invite = serializers.CharField(max_length=40)


class MemberSerializer(serializers.Serializer):
    gm = serializers.CharField(max_length=160, help_text="A member's name or slug.")


class MemberDeckSerializer(LeagueDeckSerializer):
    gm = serializers.CharField(max_length=160, required=False, help_text="Your guest's name or slug; by default, you.")


class LeagueGuestSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=160)


class NewSeasonSerializer(serializers.Serializer):
    legs = serializers.IntegerField(default=1, help_text="How often each pair meets.")
    playoff_places = serializers.IntegerField(required=False)


class SimulationSerializer(serializers.Serializer):
    whole_season = serializers.BooleanField(default=False, help_text="Else the earliest round with a fixture open.")


class WalkoverSerializer(serializers.Serializer):
    winner = serializers.CharField(max_length=160, allow_null=True, help_text="Null takes a walkover back.")


class FixtureChallengeSerializer(serializers.Serializer):
    deck = serializers.IntegerField(allow_null=True, default=None, help_text="Null in a game without decks.")
    kind = serializers.ChoiceField(KINDS, default="played")
    pace = serializers.ChoiceField(PACES, default="untimed")
