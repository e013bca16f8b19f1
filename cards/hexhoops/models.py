"""Hex Hoops' components as data. A game takes its own copy of them when it starts."""

from django.db import models
from django.db.models import Q

from rules.hexhoops.cards import EITHER, SIDES, TYPES


def _choices(*keys: str) -> list[tuple[str, str]]:
    return [(key, key.title()) for key in keys]


class HexHoopsAction(models.Model):
    key = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    type = models.CharField(max_length=10, choices=_choices(*TYPES))
    side = models.CharField(max_length=10, choices=_choices(*SIDES, EITHER))
    tier = models.PositiveSmallIntegerField()
    fundamental = models.BooleanField()
    numbers = models.JSONField(help_text="The other fields of `rules.hexhoops.cards.Card`.")

    class Meta:
        verbose_name = "Hex Hoops Action card"
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=Q(tier__range=(1, 3)), name="an_action_has_one_of_three_tiers")]

    def __str__(self) -> str:
        return self.name


class HexHoopsScheme(models.Model):
    key = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    side = models.CharField(max_length=10, choices=_choices(*SIDES))
    pace = models.PositiveSmallIntegerField()
    spots = models.JSONField(help_text="Five of [q, r, facing], at the hoop that seat 0 attacks.")
    text = models.TextField()
    handler = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name = "Hex Hoops Scheme"
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=Q(pace__range=(1, 4)), name="pace_is_from_one_to_four")]

    def __str__(self) -> str:
        return self.name
