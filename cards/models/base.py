"""What the catalogue's models share: an owner, and the figures on the back of a card."""

from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from accounts.models import GM
from cards.seasons import NBA
from rules.legends.cards import Stat

# The field that holds each figure.
AVERAGES = {Stat.POINTS: "ppg", Stat.ASSISTS: "apg", Stat.REBOUNDS: "rpg", Stat.STEALS: "spg", Stat.BLOCKS: "bpg"}
TOTALS = {stat: stat.value for stat in AVERAGES}
CAREER = {stat: f"career_{stat.value}" for stat in AVERAGES}
LINE_FIELDS = ("games", *AVERAGES.values(), "ft_pct")

# For unique constraints, in which two NULL owners would otherwise count as different.
OWNER_OR_SHARED = Coalesce("owner", 0, output_field=models.BigIntegerField())


class OwnedQuerySet(models.QuerySet[Any]):
    def serving(self, owner: GM | int | None) -> Self:
        """The shared rows, and those of one GM."""
        return self.filter(Q(owner=None) | Q(owner=owner))


class Owned(models.Model):
    owner = models.ForeignKey(
        GM, null=True, blank=True, on_delete=models.CASCADE, related_name="+", help_text="Empty if shared."
    )

    objects = OwnedQuerySet.as_manager()

    class Meta:
        abstract = True


class Imported(Owned):
    source = models.ForeignKey(
        "cards.Import", null=True, blank=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        abstract = True


class Line(models.Model):
    """A line as a card prints it. NULL is a figure that is not known, which is not zero."""

    games = models.PositiveSmallIntegerField(null=True, blank=True)
    ppg = models.DecimalField("PPG", max_digits=4, decimal_places=1, null=True, blank=True)
    apg = models.DecimalField("APG", max_digits=4, decimal_places=1, null=True, blank=True)
    rpg = models.DecimalField("RPG", max_digits=4, decimal_places=1, null=True, blank=True)
    spg = models.DecimalField("SPG", max_digits=4, decimal_places=1, null=True, blank=True)
    bpg = models.DecimalField("BPG", max_digits=4, decimal_places=1, null=True, blank=True)
    ft_pct = models.DecimalField("FT%", max_digits=4, decimal_places=3, null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(ppg__gte=0, apg__gte=0, rpg__gte=0, spg__gte=0, bpg__gte=0, ft_pct__range=(0, 1)),
                name="%(class)s_figures_are_possible",
                violation_error_message="An average cannot be negative, and FT%% runs from 0 to 1.",
            )
        ]


class Season(Line):
    """A line with its season, and its totals where they are known."""

    year = models.PositiveSmallIntegerField(help_text="2003 is the 2003-04 season.")
    league = models.CharField(max_length=10, default=NBA)
    teams = models.CharField(max_length=80, blank=True, help_text="Team keys, with spaces between them.")
    points = models.PositiveSmallIntegerField(null=True, blank=True)
    assists = models.PositiveSmallIntegerField(null=True, blank=True)
    rebounds = models.PositiveSmallIntegerField(null=True, blank=True)
    steals = models.PositiveSmallIntegerField(null=True, blank=True)
    blocks = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta(Line.Meta):
        abstract = True


class Back(Line):
    back_year = models.PositiveSmallIntegerField(null=True, blank=True, help_text="2002 is the 2002-03 season.")
    career_points = models.PositiveIntegerField(null=True, blank=True)
    career_assists = models.PositiveIntegerField(null=True, blank=True)
    career_rebounds = models.PositiveIntegerField(null=True, blank=True)
    career_steals = models.PositiveIntegerField(null=True, blank=True)
    career_blocks = models.PositiveIntegerField(null=True, blank=True)
    tier_ppg = models.DecimalField("print-year PPG", max_digits=4, decimal_places=1, null=True, blank=True)

    class Meta(Line.Meta):
        abstract = True
        constraints = [
            *Line.Meta.constraints,
            models.CheckConstraint(condition=Q(tier_ppg__gte=0), name="%(class)s_tier_ppg_is_possible"),
        ]


BACK_FIELDS = ("back_year", *LINE_FIELDS, *CAREER.values(), "tier_ppg")
