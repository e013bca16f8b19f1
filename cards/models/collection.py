from django.db import models

from accounts.models import GM


class OwnedCard(models.Model):
    """A card in a GM's collection. Nobody else sees it."""

    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="owned_cards")
    card = models.ForeignKey("cards.Card", on_delete=models.CASCADE, related_name="owners")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gm", "card"], name="a_card_is_owned_once")]

    def __str__(self) -> str:
        return str(self.card)
