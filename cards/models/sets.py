"""Sets, their cards, and what each card plays with."""

from typing import Any, Self

from django.db import models
from django.db.models import Exists, Func, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce
from django.urls import reverse

from accounts.models import GM
from cards.models.base import AVERAGES, OWNER_OR_SHARED, Back, Imported, OwnedQuerySet
from cards.models.collection import OwnedCard
from cards.models.players import Player
from cards.models.teams import TeamName
from cards.seasons import NBA, season_name


def count_of(rows: models.QuerySet[Any]) -> Subquery:
    """A count to annotate with. Unlike a join, it is worked out only for the rows of the page."""
    counted = Func("pk", function="COUNT", output_field=models.IntegerField())
    return Subquery(rows.order_by().annotate(total=counted).values("total"))


class CardSets(OwnedQuerySet):
    def visible_to(self, gm: GM | None) -> Self:
        return self.filter(Q(owner=None) | Q(published=True) | Q(owner=gm))

    def hidden_from(self, gm: GM | None) -> Self:
        private = self.filter(owner__isnull=False, published=False)
        return private.exclude(owner=gm) if gm else private

    def with_sizes(self) -> Self:
        faces = CardFace.objects.filter(set=OuterRef("pk"))
        sized = self.annotate(size=count_of(faces), playable=count_of(faces.filter(unplayable="")))
        return sized.select_related("owner").order_by("-year", "key")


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
        indexes = [models.Index(fields=["-year", "key"])]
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
        return self.exclude(set__in=CardSet.objects.hidden_from(gm))

    def with_faces(self) -> Self:
        return self.select_related("set", "face", "face__team")

    def with_ownership(self, gm: GM | None) -> Self:
        """Gives each card `owned`: whether it is in this GM's collection."""
        original = Coalesce(OuterRef("copy_of"), OuterRef("pk"), output_field=models.BigIntegerField())
        return self.annotate(owned=Exists(OwnedCard.objects.filter(gm=gm, card=original)) if gm else Value(False))

    def owned_by(self, gm: GM | None) -> Self:
        return self.with_ownership(gm).filter(Q(owned=True))


class Card(Back):
    """A player in a set. Its own figures, where it has any, are those typed in from its back."""

    set = models.ForeignKey(CardSet, on_delete=models.CASCADE, related_name="cards")
    number = models.CharField(max_length=20, blank=True)
    name = models.CharField("printed name", max_length=100)
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT, related_name="cards")
    team = models.ForeignKey(TeamName, null=True, blank=True, on_delete=models.PROTECT, related_name="cards")
    rookie = models.BooleanField("marked as a rookie card", default=False)
    # In a GM's edition of a shared set. The two are one piece of cardboard, which a collection holds as the original.
    copy_of = models.ForeignKey(
        "self", null=True, blank=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )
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


_SET_ORDER = ("-year", "set", "order", "card")


def _search_index(first: str, also: tuple[str, ...] = ()) -> models.Index:
    """Carries all that searches usually filter and sort by, so that none has to visit the rows that it passes over."""
    fields = dict.fromkeys([first, *_SET_ORDER, *AVERAGES.values(), "ft_pct", "tier_ppg", "teams", *also])
    return models.Index(fields=list(fields), name=f"faces_by_{first.lstrip('-')}")


class CardFace(Back):
    """What a card plays with today. Derived by `cards.faces.resolve`, and rebuilt by the `rebuild` command."""

    card = models.OneToOneField(Card, primary_key=True, on_delete=models.CASCADE, related_name="face")
    # The card's set and print year are repeated here, so that a search reads this table alone.
    set = models.ForeignKey(CardSet, on_delete=models.CASCADE, related_name="+")
    year = models.PositiveSmallIntegerField()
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
        indexes = [
            _search_index("-year", also=("rookie", "unplayable")),
            _search_index("teams"),
            _search_index("tier_ppg", also=("tier_bar", "unplayable")),
            *(_search_index(figure) for figure in AVERAGES.values()),
            models.Index(fields=["search_key", *_SET_ORDER]),
            models.Index(fields=["order", "-year", "set", "card"], name="faces_by_number"),
        ]

    def __str__(self) -> str:
        return str(self.card)

    @property
    def back_season(self) -> str:
        return "" if self.back_year is None else season_name(self.back_year)
