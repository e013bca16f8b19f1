from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse

from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from rules.legends.lab.balance import Balance
from rules.legends.lab.experiment import Experiment
from rules.legends.lab.improve import Improve
from rules.legends.lab.odds import Odds

LONGEST_TITLE = 200


class Studies(models.QuerySet["Study"]):
    def of(self, gm: GM) -> Self:
        """For reading, without what only their jobs need."""
        return self.filter(owner=gm).defer("design", "counts")


class Study(models.Model):
    """One GM's experiment in the lab, and what it has counted so far. Nobody else sees it."""

    class Kind(models.TextChoices):
        ODDS = "odds"
        IMPROVE = "improve", "Improve my deck"
        BALANCE = "balance", "Balance report"

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"

    owner = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=LONGEST_TITLE)
    deck = models.ForeignKey(Deck, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    deck_version = models.PositiveIntegerField(null=True, blank=True)
    ruleset = models.ForeignKey(Ruleset, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    link_key = models.CharField(max_length=24, blank=True, help_text="By which its owner reached that deck or ruleset.")
    owned_only = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    why_stopped = models.TextField(blank=True)
    seed = models.PositiveBigIntegerField()
    bots = models.JSONField()
    most_series = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    effort = models.PositiveSmallIntegerField(help_text="What each Series takes from its owner's quota.")
    rules_version = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField(default=0)
    design = models.JSONField(null=True, help_text="This round's experiment, with a copy of the decks and rules.")
    lanes = models.JSONField(default=list, help_text="The piece that each of the round's jobs plays next.")
    counts = models.JSONField(default=dict)
    findings = models.JSONField(null=True, blank=True, help_text="As the API gives them. Null until a piece is in.")
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True)

    objects = Studies.as_manager()

    class Meta:
        verbose_name_plural = "studies"
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status="running", finished=None)
                | models.Q(status__in=["done", "stopped"], finished__isnull=False),
                name="a_study_runs_until_it_is_finished",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])

    @property
    def running(self) -> bool:
        return self.status == Study.Status.RUNNING

    @property
    def progress(self) -> int:
        return 100 if self.status == Study.Status.DONE else min(100 * self.played // self.most_series, 99)

    @property
    def outdated(self) -> bool:
        return self.deck is not None and self.deck.version != self.deck_version

    def experiment(self) -> Experiment:
        """For its jobs alone. A study that has ended is read from its findings, whatever the code has become."""
        experiment: Experiment = msgspec.convert(self.design, _EXPERIMENTS[self.kind])
        return experiment


_EXPERIMENTS: dict[str, Any] = {Study.Kind.ODDS: Odds, Study.Kind.IMPROVE: Improve, Study.Kind.BALANCE: Balance}
