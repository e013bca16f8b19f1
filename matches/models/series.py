"""A Series, who sat at it, its log, and the rows that index its result. Columns 0 and 1 are the two seats."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Prefetch, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from accounts.models import GM
from decks.models import Deck
from jobs.models import Job

# The largest whole number that every JSON reader keeps exactly.
MAX_SEED = 2**53 - 1


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Pace(models.TextChoices):
    LIVE = "live"
    CORRESPONDENCE = "correspondence"
    UNTIMED = "untimed"


class SeriesQuerySet(models.QuerySet["Series"]):
    def visible_to(self, gm: GM | None) -> Self:
        """An exhibition is its own GM's affair. The House's, played by command, are public."""
        # Written as an OR, SQLite would fetch every public Series by this column, and sort them all to show one page.
        viewer = gm.pk if gm else 0
        return self.alias(kept_to=Coalesce("private_to", viewer, output_field=models.BigIntegerField())).filter(
            kept_to=viewer
        )

    def of(self, gm: GM) -> Self:
        return self.filter(pk__in=gm.seats.values("series"))

    def counted(self) -> Self:
        return self.filter(status=Series.Status.FINISHED).exclude(kind=Series.Kind.EXHIBITION)

    def waiting_for(self, gm: GM) -> Self:
        asked = Seat.objects.filter(gm=gm, bot="", prompt__isnull=False)
        return self.filter(pk__in=asked.values("series")).exclude(kind=Series.Kind.LOGGED)

    def with_seats(self) -> Self:
        return self.prefetch_related(Prefetch("seats", Seat.objects.select_related("gm")))


class Series(models.Model):
    class Kind(models.TextChoices):
        PLAYED = "played"
        SIMULATED = "simulated"
        LOGGED = "logged"
        EXHIBITION = "exhibition"

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        STOPPED = "stopped"
        # A logged Series that its other GM has not agreed to. It may name a winner, and does not count.
        UNCONFIRMED = "unconfirmed"
        DISPUTED = "disputed"

    class Ending(models.TextChoices):
        """After a resignation or a forfeit, the seats' wins are the Games that were completed."""

        PLAYED_OUT = "played_out"
        RESIGNED = "resigned"
        FORFEITED = "forfeited"

    game = models.SlugField()
    format = models.CharField(max_length=20, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=12, choices=Status, default=Status.RUNNING)
    ending = models.CharField(max_length=10, choices=Ending, default=Ending.PLAYED_OUT)
    why_stopped = models.TextField(blank=True)
    why_unrated = models.TextField(blank=True, help_text="Empty if the Series may be rated.")
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The seat.")
    seed = models.BigIntegerField(null=True, blank=True, help_text="Secret until the Series ends.")
    private_to = models.ForeignKey(GM, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    pace = models.CharField(
        max_length=14, choices=Pace, blank=True, help_text="Empty unless it is played at the board."
    )
    turn_seconds = models.PositiveIntegerField(null=True, blank=True, help_text="For each decision.")
    suggestions = models.BooleanField(default=True, help_text="The GMs may ask what a bot would do.")
    version = models.PositiveIntegerField(default=0, help_text="Rises with each change, for those who poll.")
    share_key = models.CharField(max_length=16, default=new_key, help_text="Opens the replay of a private Series.")
    played_on = models.DateField(default=timezone.localdate)
    created = models.DateTimeField(auto_now_add=True)

    objects = SeriesQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "series"
        ordering = ["-played_on", "-id"]
        indexes = [models.Index(fields=["played_on", "id"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(status__in=["finished", "unconfirmed", "disputed"], winner__isnull=False, winner__lte=1)
                | (~Q(status="finished") & Q(winner=None)),
                name="only_a_finished_series_has_a_winner",
            )
        ]

    def __str__(self) -> str:
        return f"Series {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def has_log(self) -> bool:
        """A result that was only written down has none."""
        return self.seed is not None

    @property
    def has_replay(self) -> bool:
        return self.has_log and self.winner is not None

    @property
    def on_one_device(self) -> bool:
        """At a real table, whose host has the first seat and enters both GMs' decisions."""
        return self.kind == self.Kind.LOGGED and bool(self.pace)


class Seat(models.Model):
    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    gm = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="seats")
    bot = models.CharField(max_length=20, blank=True, help_text="Empty where a person decides.")
    deck = models.ForeignKey(Deck, null=True, blank=True, on_delete=models.SET_NULL, related_name="seats")
    deck_name = models.CharField(max_length=80, blank=True)
    deck_was_public = models.BooleanField(default=False)
    wins = models.PositiveSmallIntegerField(default=0)
    handed_over = models.BooleanField(default=False, help_text="Its GM let the bot finish.")
    auto_pass = models.BooleanField(default=False)
    bot_round = models.PositiveIntegerField(
        null=True, blank=True, help_text="The round that its GM left to the bot, as the count of events before it."
    )
    prompt = models.JSONField(null=True, blank=True, help_text="What the seat must decide now. It is secret.")
    prompt_number = models.PositiveIntegerField(default=0)
    deadline = models.DateTimeField(null=True, blank=True)
    seen = models.PositiveIntegerField(default=0, help_text="The public events that had happened at its last decision.")

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["gm"], condition=Q(prompt__isnull=False), name="seats_that_must_decide")]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_gm_to_a_seat"),
            models.CheckConstraint(condition=Q(number__lte=1), name="a_series_has_two_seats"),
        ]

    def __str__(self) -> str:
        return self.gm.name

    @property
    def must_decide(self) -> bool:
        """A person is asked, and no bot answers for them."""
        return self.prompt is not None and not self.bot


class SeriesLog(models.Model):
    """All that is needed to show or replay a Series. It is large, and so stays out of the rows that lists read."""

    series = models.OneToOneField(Series, primary_key=True, on_delete=models.CASCADE, related_name="log")
    rules_version = models.PositiveSmallIntegerField()
    setup = models.JSONField()
    decisions = models.JSONField(default=list)
    events = models.JSONField(default=list)
    checkpoint = models.JSONField(null=True, blank=True, help_text="The state as a running Series' round began.")

    def __str__(self) -> str:
        return f"Log of Series {self.pk}"

    @property
    def both_have_moved(self) -> bool:
        return len({decision[0] for decision in self.decisions}) > 1


class Game(models.Model):
    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    winner = models.PositiveSmallIntegerField()
    points_0 = models.SmallIntegerField()
    points_1 = models.SmallIntegerField()
    home = models.PositiveSmallIntegerField(null=True, blank=True)
    overtime = models.BooleanField(default=False)
    theme = models.CharField(max_length=60, blank=True, help_text="Such as its Win Condition.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="a_game_is_recorded_once"),
            models.CheckConstraint(condition=Q(winner__lte=1, home__lte=1), name="a_game_names_real_seats"),
        ]

    def __str__(self) -> str:
        return f"Game {self.number}"


class Matchup(models.Model):
    """Cards are named by id without a foreign key, so that history outlives the catalogue."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="matchups")
    position = models.CharField(max_length=10)
    stat = models.CharField(max_length=20)
    card_0 = models.BigIntegerField(db_index=True)
    card_1 = models.BigIntegerField(db_index=True)
    player_0 = models.CharField(max_length=100)
    player_1 = models.CharField(max_length=100)
    points_0 = models.SmallIntegerField()
    points_1 = models.SmallIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.position}: {self.player_0} and {self.player_1}"
