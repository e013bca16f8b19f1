"""Tells an import's preview which decks it would make illegal."""

from collections.abc import Collection
from functools import partial

from django.db.models import Q

from cards.sheets.hooks import DeckState, DeckWatcher
from decks.legality import check
from decks.models import Deck, Slot
from decks.plans import plan_of


def _sets_in_play() -> set[int]:
    return set(Slot.objects.filter(deck__legal=True).order_by().values_list("card__set", flat=True).distinct())


def _decks_of(sets: Collection[int]) -> list[DeckState]:
    decks = Deck.objects.filter(Q(set__in=sets) | Q(set=None, slots__card__set__in=sets)).distinct()
    return [
        DeckState(
            id=deck.pk,
            name=deck.name,
            url=deck.get_absolute_url(),
            owner=deck.owner_id,
            public=deck.visibility == Deck.Visibility.PUBLIC,
            legal=deck.legal,
            why_illegal=partial(_why_illegal, deck),
        )
        for deck in decks
    ]


def _why_illegal(deck: Deck) -> str:
    return " ".join(problem.message for problem in check(plan_of(deck)).problems[:2])


WATCHER = DeckWatcher(_sets_in_play, _decks_of)
