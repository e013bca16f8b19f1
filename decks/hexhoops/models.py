from django.db import models
from django.db.models import Q

from cards.models import HexHoopsAction, HexHoopsScheme
from decks.models import Deck
from rules.hexhoops.teams import PLAYBOOK_SIZE


class PlaybookCard(models.Model):
    """Like any deck, a Playbook may be saved while it is illegal."""

    deck = models.ForeignKey(Deck, on_delete=models.CASCADE, related_name="playbook", db_index=False)
    card = models.ForeignKey(HexHoopsAction, on_delete=models.PROTECT, related_name="+")
    copies = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["card_id"]
        constraints = [
            models.UniqueConstraint(fields=["deck", "card"], name="one_count_an_action_card"),
            models.CheckConstraint(condition=Q(copies__range=(1, PLAYBOOK_SIZE)), name="copies_fit_a_playbook"),
        ]

    def __str__(self) -> str:
        return f"{self.copies} × {self.card}"


class TeamScheme(models.Model):
    deck = models.ForeignKey(Deck, on_delete=models.CASCADE, related_name="schemes", db_index=False)
    scheme = models.ForeignKey(HexHoopsScheme, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["scheme_id"]
        constraints = [models.UniqueConstraint(fields=["deck", "scheme"], name="a_team_has_a_scheme_once")]

    def __str__(self) -> str:
        return str(self.scheme)
