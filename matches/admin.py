from django.contrib import admin

from accounts.admin import ReadOnly
from matches.models import Challenge, Game, Seat, Series


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat
    exclude = ["prompt"]
    can_delete = False


class GameInline(ReadOnly, admin.TabularInline):
    model = Game
    can_delete = False


@admin.register(Series)
class SeriesAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "game", "format", "kind", "status", "played_on"]
    list_filter = ["game", "kind", "status"]
    # Staff play too, and a seed gives away every pile.
    exclude = ["seed", "share_key"]
    inlines = [SeatInline, GameInline]


@admin.register(Challenge)
class ChallengeAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "status", "created"]
    list_filter = ["status"]
