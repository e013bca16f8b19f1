from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import transaction
from django.db.models import OuterRef, QuerySet

from accounts.models import GM
from cards.models import Card, CardSet, OwnedCard
from cards.models.sets import count_of


@transaction.atomic
def own(*, gm: GM, cards: Iterable[int]) -> int:
    """Takes the ids of cards that the GM can see. Returns how many were not in the collection already."""
    before = gm.owned_cards.count()
    for batch in originals(cards):
        OwnedCard.objects.bulk_create((OwnedCard(gm=gm, card_id=card) for card in batch), ignore_conflicts=True)
    return gm.owned_cards.count() - before


@transaction.atomic
def disown(*, gm: GM, cards: Iterable[int]) -> int:
    return sum(gm.owned_cards.filter(card__in=batch).delete()[0] for batch in originals(cards))


def originals(cards: Iterable[int]) -> Iterator[list[int]]:
    """In batches, with each copy's id replaced by its original's."""
    ids = iter(cards)
    while batch := list(islice(ids, 5000)):
        copied = dict(Card.objects.filter(pk__in=batch, copy_of__isnull=False).values_list("pk", "copy_of"))
        yield [copied.get(card) or card for card in batch]


def mark(*, gm: GM, cards: Iterable[int], owned: bool) -> int:
    return (own if owned else disown)(gm=gm, cards=cards)


def collected_sets(gm: GM) -> QuerySet[CardSet]:
    """The sets that a GM has cards of, each with the number `owned`."""
    sets = CardSet.objects.visible_to(gm).filter(pk__in=gm.owned_cards.values("card__set")).with_sizes()
    return sets.annotate(owned=count_of(gm.owned_cards.filter(card__set=OuterRef("pk"))))
