from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import GM
from cards.models import Card, CardSet, Ruleset, TeamName
from cards.models.rulesets import is_link_key, new_link_key
from cards.seasons import season_name
from rules.legends.formats import Format

FORMATS = [(deck_format.value, deck_format.label) for deck_format in Format]
LONGEST_NOTES = 5000


class Decks(models.QuerySet["Deck"]):
    def visible_to(self, gm: GM | None, key: str = "") -> Self:
        """Public decks, a GM's own, and the unlisted one whose link carries this key."""
        visible = Q(visibility=Deck.Visibility.PUBLIC)
        if gm is not None:
            visible |= Q(owner=gm)
        if is_link_key(key):
            visible |= Q(visibility=Deck.Visibility.UNLISTED, key=key)
        return self.filter(visible)

    def starters(self) -> Self:
        return self.filter(owner__kind=GM.Kind.HOUSE, visibility=Deck.Visibility.PUBLIC).order_by("id")

    def for_listing(self) -> Self:
        decks = self.select_related("owner", "set", "team", "star__face__team")
        return decks if self.query.order_by else decks.order_by("-updated", "-id")


class Deck(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        UNLISTED = "unlisted"
        PUBLIC = "public"

    owner = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="decks")
    game = models.SlugField(default="legends")
    name = models.CharField(max_length=80)
    format = models.CharField(max_length=10, choices=FORMATS)
    ruleset = models.ForeignKey(Ruleset, on_delete=models.PROTECT, related_name="decks")
    set = models.ForeignKey(CardSet, null=True, blank=True, on_delete=models.PROTECT, related_name="decks")
    team = models.ForeignKey(TeamName, null=True, blank=True, on_delete=models.PROTECT, related_name="decks")
    year = models.PositiveSmallIntegerField(null=True, blank=True, help_text="2003 is the 2003-04 season.")
    star = models.ForeignKey(Card, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    key = models.CharField(max_length=24, default=new_link_key, editable=False, help_text="In an unlisted deck's link.")
    notes = models.TextField(blank=True, max_length=LONGEST_NOTES)
    owned_only = models.BooleanField(default=False, help_text="The builder offers only its owner's collection.")
    version = models.PositiveIntegerField(default=0, editable=False)
    # Derived from its cards and today's catalogue, and rebuilt by the `rebuild` command.
    legal = models.BooleanField(default=False, editable=False)
    size = models.PositiveSmallIntegerField(default=0, editable=False)
    standing = models.JSONField(default=dict, editable=False, help_text="What `errata` compares with.")
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    objects = Decks.as_manager()

    class Meta:
        ordering = ["-updated", "-id"]
        indexes = [models.Index(fields=["visibility", "-updated", "-id"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(format="team", set=None, team__isnull=False, year__isnull=False)
                | Q(format__in=["set", "tier"], set__isnull=False, team=None, year=None),
                name="a_deck_has_the_pool_of_its_format",
                violation_error_message="Team Mode takes a team and a year; Set and Tier Mode take a set.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.pk])

    @property
    def key_query(self) -> str:
        return f"?key={self.key}" if self.visibility == self.Visibility.UNLISTED else ""

    @property
    def share_url(self) -> str:
        """Show this only to someone who may see the deck already."""
        return self.get_absolute_url() + self.key_query

    @property
    def pool_name(self) -> str:
        return pool_name(self.set, self.team, self.year)

    @property
    def full_size(self) -> int:
        return Format(self.format).size


class Slot(models.Model):
    """One card in a deck. Slots keep the order in which they were filled."""

    deck = models.ForeignKey(Deck, on_delete=models.CASCADE, related_name="slots")
    card = models.ForeignKey(Card, on_delete=models.PROTECT, related_name="slots")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["deck", "card"], name="a_card_is_in_a_deck_once")]

    def __str__(self) -> str:
        return str(self.card)


class Version(models.Model):
    """A deck as it was after one change."""

    deck = models.ForeignKey(Deck, on_delete=models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    snapshot = models.JSONField()
    summary = models.TextField()
    undo_to = models.PositiveIntegerField(null=True, help_text="The version that undoing this one goes back to.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="a_version_is_numbered_once")]

    def __str__(self) -> str:
        return f"Version {self.number}"


def pool_name(card_set: CardSet | None, team: TeamName | None, year: int | None) -> str:
    return card_set.name if card_set else f"{season_name(year or 0)} {team}"
