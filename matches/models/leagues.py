"""A league, its members, its seasons and their fixtures."""

import secrets
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from jobs.models import OPEN, Job
from matches.models.challenges import Challenge
from matches.models.series import Series


def new_invite() -> str:
    return secrets.token_urlsafe(18)


class Leagues(models.QuerySet["League"]):
    def of(self, gm: GM) -> Self:
        return self.filter(pk__in=Membership.objects.filter(gm=gm).values("league"))

    def visible_to(self, gm: GM | None) -> Self:
        return self.filter(public=True) | self.of(gm) if gm else self.filter(public=True)


class League(models.Model):
    name = models.CharField(max_length=60)
    organiser = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="+")
    game = models.SlugField()
    format = models.CharField(max_length=20, blank=True)
    ruleset = models.ForeignKey(Ruleset, null=True, blank=True, on_delete=models.PROTECT, related_name="leagues")
    abilities = models.BooleanField(default=True)
    options = models.JSONField(default=dict, blank=True, help_text="Those of its game.")
    public = models.BooleanField(default=False)
    invite = models.CharField(max_length=40, unique=True, default=new_invite, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = Leagues.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def invite_url(self) -> str:
        return reverse("join-league", args=[self.invite])

    @property
    def joining_means(self) -> str:
        return (
            f"Joining lets {self.organiser} log and import your results against its members, and simulate your "
            "fixtures. They count in your record and your rating. You can dispute any result that is logged for you, "
            "and leave when you like."
        )


class Membership(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="memberships")
    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    deck = models.ForeignKey(Deck, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["league", "gm"], name="a_gm_joins_a_league_once")]

    def __str__(self) -> str:
        return self.gm.name


class Season(models.Model):
    class Stage(models.TextChoices):
        REGULAR = "regular", "Regular season"
        PLAYOFFS = "playoffs"
        FINISHED = "finished"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    playoff_places = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.REGULAR, help_text="Derived.")
    champion = models.ForeignKey(GM, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    started = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_season_of_a_number"),
            models.CheckConstraint(
                condition=Q(stage="finished", champion__isnull=False) | (~Q(stage="finished") & Q(champion=None)),
                name="only_a_finished_season_has_a_champion",
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("league-season", args=[self.league_id, self.number])

    @property
    def simulating(self) -> bool:
        return self.job is not None and self.job.status in OPEN


class Entry(models.Model):
    """A GM's place in one season."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="entries")
    gm = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="+")
    lot = models.PositiveSmallIntegerField(help_text="The last tie-break, drawn when the season starts.")
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["lot"]
        constraints = [models.UniqueConstraint(fields=["season", "gm"], name="a_gm_enters_a_season_once")]

    def __str__(self) -> str:
        return self.gm.name


class Fixture(models.Model):
    """Two GMs who are to meet. In the playoffs, a place is empty until it has been earned."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="fixtures")
    playoff = models.BooleanField(default=False)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    gm_0 = models.ForeignKey(GM, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    gm_1 = models.ForeignKey(GM, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    bye = models.BooleanField(default=False)
    series = models.OneToOneField(Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="fixture")
    challenge = models.OneToOneField(
        Challenge, null=True, blank=True, on_delete=models.SET_NULL, related_name="fixture"
    )
    walkover = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The side that it was awarded to.")

    class Meta:
        ordering = ["playoff", "round", "slot"]
        constraints = [
            models.UniqueConstraint(fields=["season", "playoff", "round", "slot"], name="one_fixture_to_a_slot"),
            models.CheckConstraint(condition=~Q(gm_0=F("gm_1")), name="a_fixture_takes_two_gms"),
            models.CheckConstraint(
                condition=Q(walkover=None) | Q(walkover__lte=1, series=None), name="a_walkover_has_no_series"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.gm_0 or '?'} against {self.gm_1 or '?'}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.pk])

    @property
    def gm_ids(self) -> tuple[int | None, int | None]:
        return self.gm_0_id, self.gm_1_id
