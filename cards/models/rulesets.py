"""Legends' components as data, and the rulesets that say how many of each are in play."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import GM
from accounts.moderation.takedowns import taken_down
from cards.models.base import Owned, OwnedQuerySet
from rules.legends.cards import FIVE_STATS, Stat

STAT_CHOICES = [(stat.value, stat.label) for stat in FIVE_STATS]


class GMAbility(models.Model):
    """What an ability does is in `rules/`; its name and its number are here."""

    key = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    theme = models.CharField(max_length=20)
    wording = models.TextField()
    amount = models.PositiveIntegerField(help_text="Uses, or players, or for a figure its thousandths.")

    class Meta:
        verbose_name = "GM ability"
        verbose_name_plural = "GM abilities"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class WinCondition(Owned):
    key = models.SlugField()
    name = models.CharField(max_length=40)
    pg = models.CharField("PG", max_length=10, choices=STAT_CHOICES)
    sg = models.CharField("SG", max_length=10, choices=STAT_CHOICES)
    sf = models.CharField("SF", max_length=10, choices=STAT_CHOICES)
    pf = models.CharField("PF", max_length=10, choices=STAT_CHOICES)
    c = models.CharField("C", max_length=10, choices=STAT_CHOICES)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def stats(self) -> tuple[Stat, ...]:
        return tuple(map(Stat, (self.pg, self.sg, self.sf, self.pf, self.c)))


class EventCard(models.Model):
    class Pile(models.TextChoices):
        TEAM = "team"
        PLAYER = "player"

    key = models.SlugField(unique=True)
    pile = models.CharField(max_length=10, choices=Pile)
    name = models.CharField(max_length=40)
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


def new_link_key() -> str:
    return secrets.token_hex(12)


def is_link_key(text: str) -> bool:
    return text.isascii() and text.isalnum()


class Rulesets(OwnedQuerySet):
    def usable_by(self, gm: GM | None, key: str = "") -> Self:
        """The shared rulesets, a GM's own, and the one whose link carries this key."""
        offered = Q(retired=False) & (Q(owner=None) | Q(owner=gm))
        linked = Q(key=key) & (Q(owner=gm) | ~Q(pk__in=taken_down("ruleset")))
        return self.filter(offered | linked if is_link_key(key) else offered)


class Ruleset(Owned):
    game = models.SlugField(default="legends")
    name = models.CharField(max_length=60)
    standard = models.BooleanField(default=False, editable=False)
    abilities = models.ManyToManyField(GMAbility, blank=True, related_name="rulesets")
    key = models.CharField(max_length=24, unique=True, default=new_link_key, editable=False)
    version = models.PositiveIntegerField(default=0, editable=False, help_text="Goes up with each save.")
    retired = models.BooleanField(default=False, help_text="Its owner deleted it, but something is played under it.")

    objects = Rulesets.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=Q(standard=True), name="one_standard_ruleset")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Whoever is shown a house ruleset, on a deck or in a challenge, may read it by this link."""
        return reverse("ruleset", args=[self.pk]) + self.key_query

    @property
    def key_query(self) -> str:
        return f"?key={self.key}" if self.owner_id else ""

    def editable_by(self, gm: GM | None) -> bool:
        return gm is not None and self.owner_id == gm.pk and not self.retired


class Tier(models.Model):
    ruleset = models.ForeignKey(Ruleset, on_delete=models.CASCADE, related_name="tiers")
    name = models.CharField(max_length=10)
    floor = models.DecimalField("lowest PPG", max_digits=4, decimal_places=1)
    limit = models.PositiveSmallIntegerField("base limit", null=True, blank=True, help_text="Empty for no limit.")

    class Meta:
        ordering = ["-floor"]
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "name"], name="one_tier_of_a_name"),
            models.CheckConstraint(condition=Q(floor__gte=0), name="tier_floor_is_possible"),
        ]

    def __str__(self) -> str:
        return f"Tier {self.name}"


class RulesetWinCondition(models.Model):
    ruleset = models.ForeignKey(Ruleset, on_delete=models.CASCADE, related_name="win_conditions")
    card = models.ForeignKey(WinCondition, on_delete=models.PROTECT, related_name="+")
    copies = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name = "Win Condition count"
        ordering = ["card_id"]
        constraints = [models.UniqueConstraint(fields=["ruleset", "card"], name="one_count_a_win_condition")]

    def __str__(self) -> str:
        return str(self.card)


class RulesetEvent(models.Model):
    ruleset = models.ForeignKey(Ruleset, on_delete=models.CASCADE, related_name="events")
    card = models.ForeignKey(EventCard, on_delete=models.PROTECT, related_name="+")
    copies = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name = "event count"
        ordering = ["card_id"]
        constraints = [models.UniqueConstraint(fields=["ruleset", "card"], name="one_count_an_event")]

    def __str__(self) -> str:
        return str(self.card)
