"""People, and what is on record of their seasons."""

from django.db import models

from cards.models.base import OWNER_OR_SHARED, Imported, Line, Season
from cards.seasons import NBA, season_name


class Player(Imported):
    name = models.CharField(max_length=100)
    born = models.PositiveSmallIntegerField(null=True, blank=True, help_text="To within a year, from a sheet's ages.")

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return f"{self.name} ({self.years})" if hasattr(self, "first_year") else self.name

    @property
    def years(self) -> str:
        """For a player who was fetched `with_years`."""
        ends = (self.first_year, self.last_year)  # type: ignore[attr-defined]
        return "no seasons on record" if None in ends else " to ".join(dict.fromkeys(map(season_name, ends)))


class ExternalId(Imported):
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="external_ids")
    scheme = models.CharField(max_length=10, help_text="bbref, nba or other.")
    value = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint("scheme", "value", OWNER_OR_SHARED, name="an_id_names_one_player")]

    def __str__(self) -> str:
        return f"{self.scheme}:{self.value}"


class Alias(Imported):
    """Another name under which a player's cards were printed."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=100)

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint("player", "name", OWNER_OR_SHARED, name="an_alias_is_given_once")]

    def __str__(self) -> str:
        return self.name


class SeasonLine(Season, Imported):
    """A player's regular season in one league, combined across teams."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="lines")

    class Meta(Line.Meta):
        ordering = ["year", "id"]
        indexes = [models.Index(fields=["year"])]
        constraints = [
            *Line.Meta.constraints,
            models.UniqueConstraint("player", "year", "league", OWNER_OR_SHARED, name="one_line_a_season"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.season}"

    @property
    def season(self) -> str:
        return season_name(self.year, self.league)

    @property
    def exact(self) -> bool:
        """Whether the line has totals, and not only rounded averages."""
        return self.points is not None

    @property
    def authority(self) -> tuple[int, bool]:
        """Of two lines for one season the greater stands, and of two equals the newer."""
        return self.games or 0, self.exact


class WholeSeason(Imported):
    """A season that is on record for the whole league: whoever has no line in it did not play."""

    year = models.PositiveSmallIntegerField()
    league = models.CharField(max_length=10, default=NBA)

    class Meta:
        ordering = ["year"]
        constraints = [models.UniqueConstraint("year", "league", OWNER_OR_SHARED, name="a_season_is_whole_once")]

    def __str__(self) -> str:
        return f"{self.league} {season_name(self.year)}"


class WholeCareer(Imported):
    """Every season of one player is on record, from his debut up to `last_year`."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="whole_careers")
    league = models.CharField(max_length=10, default=NBA)
    last_year = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "league", OWNER_OR_SHARED, name="a_career_is_whole_once")]

    def __str__(self) -> str:
        return f"{self.player}, up to {season_name(self.last_year)}"
