from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import GM
from decks.models import Deck
from matches.models.series import Series


class Challenges(models.QuerySet["Challenge"]):
    def of(self, gm: GM) -> Self:
        return self.filter(Q(challenger=gm) | Q(opponent=gm)).select_related("challenger", "opponent", "deck")


class Challenge(models.Model):
    """One GM's offer of a Series. A Series counts only because both GMs agreed to it."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    challenger = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    opponent = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    deck = models.ForeignKey(Deck, on_delete=models.CASCADE, related_name="+")
    abilities = models.BooleanField(default=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    series = models.OneToOneField(Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="challenge")
    created = models.DateTimeField(auto_now_add=True)

    objects = Challenges.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.CheckConstraint(condition=~Q(challenger=F("opponent")), name="a_challenge_takes_two_gms")]

    def __str__(self) -> str:
        return f"{self.challenger} challenges {self.opponent}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])
