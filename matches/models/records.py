"""Tables that hold for speed what finished Series imply. `rebuild` writes them again from the Series alone."""

from django.db import models

from accounts.models import GM
from decks.models import Deck
from jobs.models import Job
from matches.models.series import Series


class Ledger(models.Model):
    """One row. Whoever changes a record holds it, so that two Series that end together are counted in turn."""

    revision = models.BigIntegerField(default=0, help_text="Counts the changes to logged results.")
    rate_from = models.JSONField(default=dict, help_text="For each game, the [date, Series] to rate next.")
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_ledger")]

    @classmethod
    def hold(cls) -> "Ledger":
        """Locks the row until the caller's transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class Outcome(models.Model):
    """A Series that counts, as one of its two GMs saw it."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="outcomes", db_index=False)
    seat = models.PositiveSmallIntegerField()
    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="outcomes", db_index=False)
    opponent = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    game = models.CharField(max_length=50)
    kind = models.CharField(max_length=10)
    format = models.CharField(max_length=20, blank=True)
    deck = models.ForeignKey(
        Deck,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        db_index=False,
        help_text="Only if it counts for that deck.",
    )
    deck_name = models.CharField(max_length=80, blank=True)
    played_on = models.DateField()
    between_members = models.BooleanField(default=False, help_text="It rests on more than one GM's word.")
    rated = models.BooleanField()
    won = models.BooleanField()
    games_won = models.PositiveSmallIntegerField()
    games_lost = models.PositiveSmallIntegerField()
    points_for = models.IntegerField()
    points_against = models.IntegerField()
    widest_win = models.PositiveSmallIntegerField(default=0, help_text="Its GM's best margin in a Game.")
    sweep = models.BooleanField(help_text="Its loser took no Game.")
    comeback = models.BooleanField(help_text="Its winner lost every Game that they could afford to, and then won.")
    decider = models.BooleanField(help_text="It went to the last possible Game.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "seat"], name="a_series_counts_once")]
        indexes = [
            # It holds all that a GM's record reads, which would otherwise be a page of the table for each Series.
            models.Index(
                fields=[
                    *("gm", "game", "played_on", "series", "kind", "won", "between_members", "opponent", "games_won"),
                    *("games_lost", "format", "deck_name", "sweep", "comeback", "decider"),
                ],
                name="careers",
            ),
            models.Index(fields=["gm", "opponent", "game", "played_on", "series"]),
            models.Index(
                fields=["game", "played_on", "series"], condition=models.Q(rated=True, seat=0), name="rating_order"
            ),
            models.Index(fields=["deck", "played_on", "series"]),
            models.Index(
                fields=["game", "-widest_win", "series", "kind"],
                condition=models.Q(between_members=True),
                name="widest_wins",
            ),
        ]


class Tally(models.Model):
    """A running total, for the records that would otherwise read every Series. `records.running` keeps them."""

    class Facet(models.TextChoices):
        # The record book's. Each is kept for its kind of Series, and with no kind for all of them.
        SERIES = "series"
        STREAK = "streak"
        SWEEPS = "sweeps"
        COMEBACKS = "comebacks"
        DECIDERS = "deciders"
        RIVALRY = "rivalry"
        DECK = "deck"
        CARD = "card"
        # A deck's own record, and a card's.
        DECK_SERIES = "deck_series"
        DECK_GAMES = "deck_games"
        DECK_AGAINST = "deck_against"
        DECK_PLAYER = "deck_player"
        CARD_GAMES = "card_games"
        CARD_POSITION = "card_position"
        CARD_STAT = "card_stat"
        CARD_AGAINST = "card_against"

    facet = models.CharField(max_length=14, choices=Facet)
    subject = models.BigIntegerField(help_text="A GM, a deck or a card, as the facet implies.")
    game = models.CharField(max_length=50)
    kind = models.CharField(max_length=10, blank=True)
    other = models.BigIntegerField(default=0, help_text="A rivalry's second GM, or the card of a deck's player.")
    name = models.CharField(max_length=100, blank=True, help_text="What the subject's record is split by.")
    deck = models.ForeignKey(
        Deck, null=True, blank=True, on_delete=models.CASCADE, related_name="+", help_text="The subject, if it is one."
    )
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)
    points = models.IntegerField(default=0)
    deciding_points = models.IntegerField(default=0)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(
                fields=["facet", "subject", "game", "kind", "other", "name"], name="one_tally_of_a_thing"
            )
        ]
        indexes = [
            models.Index(fields=["facet", "game", "kind", "-won", "subject"]),
            models.Index(fields=["facet", "game", "kind", "-played", "subject", "other"]),
        ]


class Skill(models.Model):
    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=50)
    played_on = models.DateField(help_text="The date of the last Series that it takes in.")
    mu = models.FloatField()
    sigma = models.FloatField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()

    # Newcomers start at a sigma of 8.33, and are below this after about ten Series.
    SETTLED_SIGMA = 6.5
    POINTS_TO_A_MU = 40

    class Meta:
        abstract = True

    @property
    def value(self) -> int:
        return round(1500 + self.POINTS_TO_A_MU * (self.mu - 25))

    @property
    def deviation(self) -> int:
        return round(self.POINTS_TO_A_MU * self.sigma)

    @property
    def provisional(self) -> bool:
        return self.sigma > self.SETTLED_SIGMA

    @property
    def lost(self) -> int:
        return self.played - self.won


class RatingStep(Skill):
    """A GM's rating after one Series."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="rating_steps", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "gm"], name="a_series_is_rated_once")]
        indexes = [
            models.Index(fields=["gm", "game", "played_on", "series", "played"]),
            models.Index(fields=["game", "-mu", "gm", "sigma"]),
        ]


class Rating(Skill):
    """A GM's last step."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gm", "game"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["game", "-mu"])]

    def __str__(self) -> str:
        return f"{self.gm}: {self.value}"
