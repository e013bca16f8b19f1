"""Results that people log: who stands behind each one, and what has been done to it."""

from typing import Self

from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse

from accounts.models import GM
from matches.models.leagues import League
from matches.models.series import Series


class Parties(models.QuerySet["Party"]):
    def answered_by(self, gm: GM) -> Self:
        """A host answers for their guests."""
        return self.filter(gm__in=GM.objects.filter(Q(pk=gm.pk) | Q(host=gm)))

    def waiting(self) -> Self:
        return self.filter(Q(consent=Party.Consent.AWAITED) | Q(asked=True), result__series__isnull=False)


class LoggedResults(models.QuerySet["LoggedResult"]):
    def involving(self, gm: GM) -> Self:
        return self.filter(_involves(gm))

    def visible_to(self, gm: GM | None) -> Self:
        """Until it counts, a result is only one GM's word about another."""
        counted = Q(series__status=Series.Status.FINISHED)
        return self.filter(counted | _involves(gm) if gm else counted)

    def waiting_for(self, gm: GM) -> Self:
        return self.filter(pk__in=Party.objects.answered_by(gm).waiting().values("result"))

    def in_full(self) -> Self:
        return self.select_related("series", "logged_by", "league", "proposed_by").prefetch_related(
            Prefetch("parties", Party.objects.select_related("gm__host")), "series__seats", "series__games"
        )


def _involves(gm: GM) -> Q:
    mine = Party.objects.answered_by(gm).values("result")
    return Q(pk__in=mine) | Q(logged_by=gm) | Q(league__in=League.objects.filter(organiser=gm))


class LoggedResult(models.Model):
    """It outlives its Series, so that a deletion has a trail, and an import does not bring the Series back."""

    class Proposal(models.TextChoices):
        CORRECTION = "correction"
        DELETION = "deletion"

    series = models.OneToOneField(Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="logged")
    logged_by = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="+")
    league = models.ForeignKey(League, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    note = models.TextField(blank=True)
    game = models.SlugField(db_index=False)
    first_played_on = models.DateField(db_index=True, help_text="As first logged, before any correction.")
    first_score = models.JSONField()
    proposal = models.CharField(max_length=10, choices=Proposal, blank=True)
    proposed_by = models.ForeignKey(GM, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    proposed_card = models.JSONField(null=True, blank=True)
    revision = models.BigIntegerField(help_text="An answer names the revision that it saw.")
    created = models.DateTimeField(auto_now_add=True)

    objects = LoggedResults.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(proposal="", proposed_by=None) | (~Q(proposal="") & Q(proposed_by__isnull=False)),
                name="a_proposal_has_a_proposer",
            )
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.pk])

    @property
    def gms(self) -> tuple[GM, GM]:
        one, other = self.parties.all()
        return one.gm, other.gm

    @property
    def counts(self) -> bool:
        return self.series is not None and self.series.finished

    @property
    def status(self) -> str:
        return "deleted" if self.series is None else "confirmed" if self.counts else self.series.status


class Party(models.Model):
    """One of a result's two GMs, and their say in it."""

    class Consent(models.TextChoices):
        GIVEN = "given"
        PRESUMED = "presumed"  # by joining a league or claiming a guest; it can still be withdrawn
        AWAITED = "awaited"
        REFUSED = "refused"

    result = models.ForeignKey(LoggedResult, on_delete=models.CASCADE, related_name="parties", db_index=False)
    seat = models.PositiveSmallIntegerField()
    gm = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="+")
    consent = models.CharField(max_length=10, choices=Consent)
    asked = models.BooleanField(default=False, help_text="The proposal waits for this GM.")
    agreed = models.BooleanField(default=False, help_text="This GM has agreed to the proposal.")

    objects = Parties.as_manager()

    class Meta:
        verbose_name_plural = "parties"
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["result", "seat"], name="one_party_to_a_seat"),
            models.UniqueConstraint(fields=["result", "gm"], name="a_result_takes_two_gms"),
        ]

    def __str__(self) -> str:
        return self.gm.name


class Change(models.Model):
    """One line of a result's trail."""

    result = models.ForeignKey(LoggedResult, on_delete=models.CASCADE, related_name="trail")
    by = models.ForeignKey(GM, on_delete=models.PROTECT, related_name="+")
    action = models.CharField(max_length=30)
    detail = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.by} {self.action}"
