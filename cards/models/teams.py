from typing import Self

from django.db import models


class Team(models.Model):
    """A franchise, through all its moves and names."""

    key = models.CharField(max_length=8, primary_key=True)

    def __str__(self) -> str:
        return self.key


class TeamNames(models.QuerySet["TeamName"]):
    def in_season(self, year: int) -> Self:
        return self.filter(first_year__lte=year).exclude(last_year__lt=year)


class TeamName(models.Model):
    team = models.ForeignKey(Team, on_delete=models.CASCADE, related_name="names")
    name = models.CharField(max_length=60)
    abbreviations = models.CharField(max_length=40, help_text="With spaces between them, the usual one first.")
    first_year = models.PositiveSmallIntegerField()
    last_year = models.PositiveSmallIntegerField(null=True, blank=True)
    colour = models.CharField(max_length=7, default="#3d4451")
    trim = models.CharField(max_length=7, default="#c9ced6")

    objects = TeamNames.as_manager()

    class Meta:
        ordering = ["name", "first_year"]
        constraints = [models.UniqueConstraint(fields=["team", "first_year"], name="one_team_name_at_a_time")]

    def __str__(self) -> str:
        return self.name

    @property
    def abbreviation(self) -> str:
        return self.abbreviations.partition(" ")[0]

    def years_from(self, year: int) -> int:
        return max(0, self.first_year - year, year - (self.last_year or year))
