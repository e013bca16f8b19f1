"""Sets, their cards, and what each card plays with."""

from typing import Self

from django.db import models
from django.db.models import Count, Q
from django.urls import reverse

from accounts.models import GM
from cards.models.base import OWNER_OR_SHARED, Back, Imported, OwnedQuerySet
from cards.models.players import Player
from cards.models.teams import TeamName
from cards.seasons import NBA, season_name


class CardSets(OwnedQuerySet):
    def visible_to(self, gm: GM | None) -> Self:
        return self.filter(Q(owner=None) | Q(published=True) | Q(owner=gm))

    def with_sizes(self) -> Self:
        playable = Count("cards", filter=Q(cards__face__unplayable=""))
        return self.select_related("owner").annotate(size=Count("cards"), playable=playable).order_by("-year", "key")


class CardSet(Imported):
    name = models.CharField(max_length=120, help_text="Starting with the print year: 2003-04 Bowman.")
    key = models.CharField(max_length=240, editable=False, db_index=True)
    year = models.PositiveSmallIntegerField("print year", help_text="2003 is the 2003-04 season.")
    league = models.CharField(max_length=10, default=NBA)
    complete = models.BooleanField(default=False, help_text="Every card of the set is here, so backfill is known.")
    season_set = models.BooleanField(default=False, help_text="No real product: its backs show the print year.")
    published = models.BooleanField(default=False, help_text="A GM's set is private until it is published.")

    objects = CardSets.as_manager()  # type: ignore[misc]

    class Meta:
        verbose_name = "set"
        ordering = ["-year", "key"]
        constraints = [models.UniqueConstraint("key", OWNER_OR_SHARED, name="one_set_of_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.pk])

    @property
    def season(self) -> str:
        return season_name(self.year)

    def editable_by(self, gm: GM | None) -> bool:
        return gm is not None and (gm.is_staff if self.owner_id is None else self.owner_id == gm.pk)


class Cards(models.QuerySet["Card"]):
    def visible_to(self, gm: GM | None) -> Self:
        return self.filter(set__in=CardSet.objects.visible_to(gm))

    def with_faces(self) -> Self:
        return self.select_related("set", "face", "face__team")


class Card(Back):
    """A player in a set. Its own figures, where it has any, are those typed in from its back."""

    set = models.ForeignKey(CardSet, on_delete=models.CASCADE, related_name="cards")
    number = models.CharField(max_length=20, blank=True)
    name = models.CharField("printed name", max_length=100)
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT, related_name="cards")
    team = models.ForeignKey(TeamName, null=True, blank=True, on_delete=models.PROTECT, related_name="cards")
    rookie = models.BooleanField("marked as a rookie card", default=False)
    source = models.ForeignKey(
        "cards.Import", null=True, blank=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )

    objects = Cards.as_manager()

    class Meta(Back.Meta):
        constraints = [
            *Back.Meta.constraints,
            models.UniqueConstraint(fields=["set", "number"], condition=~Q(number=""), name="one_card_of_a_number"),
        ]

    def __str__(self) -> str:
        return f"#{self.number} {self.name}" if self.number else self.name

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.pk])


class CardFace(Back):
    """What a card plays with today. Derived by `cards.faces.resolve`, and rebuilt by the `rebuild` command."""

    card = models.OneToOneField(Card, primary_key=True, on_delete=models.CASCADE, related_name="face")
    own_figures = models.BooleanField(default=False)
    unplayable = models.TextField(blank=True, help_text="Why, if it is.")
    tier_bar = models.TextField(blank=True, help_text="Why Tier Mode does not take it, if it does not.")
    provisional = models.BooleanField(default=False, help_text="The back's PPG stands in for the print year's.")
    rookie = models.BooleanField(default=False)
    team = models.ForeignKey(TeamName, null=True, on_delete=models.SET_NULL, related_name="+")
    teams = models.CharField(max_length=80, blank=True, help_text="Team keys for Team Mode, each between spaces.")
    search_key = models.TextField(default="")
    order = models.CharField(max_length=80, default="")

    class Meta(Back.Meta):
        pass

    def __str__(self) -> str:
        return str(self.card)

    @property
    def back_season(self) -> str:
        return "" if self.back_year is None else season_name(self.back_year)
