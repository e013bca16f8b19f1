from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import NoAdding, ReadOnly
from matches.leagues.services import delete_league
from matches.models import Challenge, Change, Game, League, LoggedResult, Membership, Party, Season, Seat, Series


class OnRecord(ReadOnly):
    """Records and ratings are derived from these, and only the product keeps them in step."""

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _score_line(series: Series) -> str:
    seats = series.seats.all()
    return f" {'–'.join(str(seat.wins) for seat in seats)} ".join(map(str, seats))


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat
    exclude = ["prompt"]
    can_delete = False


class GameInline(ReadOnly, admin.TabularInline):
    model = Game
    can_delete = False


@admin.register(Series)
class SeriesAdmin(OnRecord, admin.ModelAdmin):
    list_display = ["__str__", "between", "game", "format", "kind", "status", "played_on"]
    list_filter = ["game", "kind", "status"]
    search_fields = ["seats__gm__name"]
    search_help_text = "A GM's name."
    # Staff play too, and a seed gives away every pile.
    exclude = ["seed", "share_key"]
    inlines = [SeatInline, GameInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Series]:
        return super().get_queryset(request).prefetch_related("seats__gm")

    @admin.display
    def between(self, series: Series) -> str:
        return _score_line(series)


@admin.register(Challenge)
class ChallengeAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "status", "created"]
    list_filter = ["status"]


class PartyInline(OnRecord, admin.TabularInline):
    model = Party


class ChangeInline(OnRecord, admin.TabularInline):
    model = Change


@admin.register(LoggedResult)
class LoggedResultAdmin(OnRecord, admin.ModelAdmin):
    list_display = ["__str__", "between", "game", "status", "logged_by", "league", "proposal", "created"]
    list_filter = ["game", "series__status", "proposal"]
    list_select_related = ["series", "logged_by", "league"]
    search_fields = ["logged_by__name", "parties__gm__name"]
    inlines = [PartyInline, ChangeInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LoggedResult]:
        return super().get_queryset(request).prefetch_related("series__seats__gm")

    @admin.display
    def between(self, result: LoggedResult) -> str:
        return _score_line(result.series) if result.series else "-"


class MembershipInline(OnRecord, admin.TabularInline):
    model = Membership


class SeasonInline(OnRecord, admin.TabularInline):
    model = Season


@admin.register(League)
class LeagueAdmin(NoAdding, admin.ModelAdmin):
    """Staff may rename a league, hide it or delete it. Its terms are its organiser's."""

    list_display = ["name", "organiser", "game", "format", "public", "created"]
    list_filter = ["game", "public"]
    search_fields = ["name", "organiser__name"]
    readonly_fields = ["organiser", "game", "format", "ruleset", "abilities", "options"]
    inlines = [MembershipInline, SeasonInline]

    def delete_model(self, request: HttpRequest, obj: League) -> None:
        delete_league(gm=obj.organiser, league=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[League]) -> None:
        for league in queryset:
            self.delete_model(request, league)
