from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from matches.models.series import Pace, Series, new_key


class Challenges(models.QuerySet["Challenge"]):
    def of(self, gm: GM) -> Self:
        return self.filter(Q(challenger=gm) | Q(opponent=gm)).in_full()

    def visible_to(self, gm: GM | None, key: str = "") -> Self:
        seen = Q(audience=Challenge.Audience.ANYONE) | Q(audience=Challenge.Audience.LINK, key=key.replace("\0", ""))
        return self.filter(seen | Q(challenger=gm) | Q(opponent=gm) if gm else seen).in_full()

    def posted(self) -> Self:
        return self.filter(audience=Challenge.Audience.ANYONE, status=Challenge.Status.OPEN).in_full()

    def in_full(self) -> Self:
        return self.select_related("challenger", "opponent", "deck", "ruleset")


class Challenge(models.Model):
    """One GM's offer of a Series, on terms that are fixed as it is made. A Series counts only if both agreed to it."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    class Audience(models.TextChoices):
        NAMED = "named"
        LINK = "link"
        ANYONE = "anyone"

    challenger = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    opponent = models.ForeignKey(GM, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.NAMED)
    key = models.CharField(max_length=16, default=new_key, editable=False)
    deck = models.ForeignKey(Deck, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    game = models.SlugField()
    format = models.CharField(max_length=20, blank=True)
    ruleset = models.ForeignKey(Ruleset, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    ruleset_version = models.PositiveIntegerField(default=0, help_text="The ruleset's, as the challenge was sent.")
    kind = models.CharField(max_length=10, choices=Series.Kind)
    pace = models.CharField(max_length=14, choices=Pace, blank=True)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    abilities = models.BooleanField(default=True)
    suggestions = models.BooleanField(default=True)
    options = models.JSONField(default=dict, blank=True, help_text="Those of its game.")
    shared_only = models.BooleanField(default=False, help_text="No card may play with a GM's own figures.")
    rematch_of = models.ForeignKey(Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="rematches")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    series = models.OneToOneField(Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="challenge")
    created = models.DateTimeField(auto_now_add=True)

    objects = Challenges.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "audience"])]
        constraints = [
            models.CheckConstraint(condition=~Q(challenger=F("opponent")), name="a_challenge_takes_two_gms"),
            models.CheckConstraint(
                condition=Q(opponent__isnull=False) | ~Q(audience="named"), name="a_named_challenge_has_an_opponent"
            ),
        ]

    def __str__(self) -> str:
        unnamed = "all comers" if self.audience == self.Audience.ANYONE else "a friend"
        return f"{self.challenger} challenges {self.opponent or unnamed}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk]) + (f"?key={self.key}" if self.audience == "link" else "")
