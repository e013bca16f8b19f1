from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse

from accounts.models import GM
from cards.models.base import OWNER_OR_SHARED, Owned, OwnedQuerySet
from rules.errors import Refusal
from rules.pickup.abilities import Ability
from rules.pickup.cards import Card, check_card
from rules.pickup.zones import parse_zones

LONGEST_NAME = 60


class PickupSets(OwnedQuerySet):
    def visible_to(self, gm: GM | None) -> Self:
        return self.filter(Q(owner=None) | Q(published=True) | Q(owner=gm))

    def with_sizes(self) -> Self:
        return self.select_related("owner").annotate(size=Count("cards")).order_by("-house", "key", "id")


class PickupSet(Owned):
    """The whole deck of a Series, from which both GMs draw."""

    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField(editable=False)
    house = models.BooleanField(default=False, editable=False, help_text="Card Court's own invention.")
    published = models.BooleanField(default=False, help_text="A GM's set is private until it is published.")

    objects = PickupSets.as_manager()  # type: ignore[misc]

    class Meta:
        verbose_name = "PICKUP set"
        ordering = ["-house", "key", "id"]
        constraints = [
            models.UniqueConstraint("key", OWNER_OR_SHARED, name="one_pickup_set_of_a_name"),
            models.UniqueConstraint(fields=["house"], condition=Q(house=True), name="one_pickup_house_set"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.owner}'s own cards)" if self.owner else self.name

    def get_absolute_url(self) -> str:
        return reverse("pickup-set", args=[self.pk])

    def editable_by(self, gm: GM | None) -> bool:
        return gm is not None and not self.house and (self.owner_id == gm.pk or (not self.owner_id and gm.is_staff))

    def deck(self) -> list[Card]:
        return [card.in_play() for card in self.cards.all()]


class PickupCard(models.Model):
    set = models.ForeignKey(PickupSet, on_delete=models.CASCADE, related_name="cards")
    name = models.CharField(max_length=LONGEST_NAME)
    value = models.PositiveSmallIntegerField("Player Value", null=True, blank=True)
    offense = models.PositiveSmallIntegerField()
    defense = models.PositiveSmallIntegerField()
    zones = models.CharField("Shot Zones", max_length=40, help_text="Such as 5-8, 11.")
    abilities = models.JSONField(default=list, blank=True, help_text='Their keys, such as ["dimer", "high_iq"].')

    class Meta:
        verbose_name = "PICKUP card"
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(offense__range=(1, 10), defense__range=(1, 10)),
                name="pickup_ratings_run_from_1_to_10",
                violation_error_message="Offense and Defense run from 1 to 10.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            check_card(self.in_play())
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        except (TypeError, ValueError):
            raise ValidationError(f"The abilities are a list of these keys: {', '.join(Ability)}.") from None

    def in_play(self) -> Card:
        abilities = tuple(map(Ability, self.abilities))
        return Card(self.name, self.value, self.offense, self.defense, parse_zones(self.zones), abilities)
