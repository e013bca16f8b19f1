"""From the ids that a request gives to rows, or to a refusal that names the id."""

from collections.abc import Sequence

from accounts.models import GM
from cards.models import Card, CardSet
from cards.models.sets import Cards
from cards.search.filters import LARGEST_ID
from rules.errors import Refusal


def cards_by_id(ids: Sequence[int], among: Cards) -> list[Card]:
    found = among.with_faces().in_bulk([pk for pk in ids if 0 < pk <= LARGEST_ID])
    if unknown := [pk for pk in ids if pk not in found]:
        raise Refusal(f"There is no card with the id {unknown[0]}.")
    return [found[pk] for pk in ids]


def set_by_id(pk: int, gm: GM | None) -> CardSet:
    found = CardSet.objects.visible_to(gm).filter(pk=pk).first()
    if found is None:
        raise Refusal(f"There is no set with the id {pk}.")
    return found
