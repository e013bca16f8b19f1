"""Every change to a deck. A deck may be saved while it is illegal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from accounts.models import GM
from cards.models import Card
from decks.legality import check
from decks.models import Deck, Slot
from decks.plans import Plan, plan_of
from rules.errors import Refusal

MOST_CARDS = 60
MOST_DECKS = 1000


@transaction.atomic
def create_deck(*, owner: GM, plan: Plan, visibility: str = Deck.Visibility.PRIVATE) -> Deck:
    if owner.decks.count() >= MOST_DECKS:
        raise Refusal(f"A GM may keep {MOST_DECKS:,} decks. Delete one first.")
    deck = Deck.objects.create(
        owner=owner,
        name=(plan.name or f"{plan.pool_name} ({plan.format.label})")[:80],
        format=plan.format.value,
        ruleset=plan.ruleset,
        set=plan.set,
        team=plan.team,
        year=plan.year,
        visibility=visibility,
    )
    with editing(deck) as held:
        held.cards, held.star = plan.cards, plan.star
    return deck


@contextmanager
def editing(deck: Deck) -> Iterator[Plan]:
    """Yields the deck's plan, and saves whatever is done to its cards and star, and to the deck's own fields."""
    with transaction.atomic():
        # Two quick clicks in the builder must not both start from the same list.
        deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())
        plan = plan_of(deck)
        before = set(plan.cards)
        yield plan
        _check_storable(plan)
        deck.slots.exclude(card__in=plan.cards).delete()
        Slot.objects.bulk_create(Slot(deck=deck, card=card) for card in plan.cards if card not in before)
        deck.star, deck.legal = plan.star, check(plan).legal
        deck.save()


def _check_storable(plan: Plan) -> None:
    if len(plan.cards) > MOST_CARDS:
        raise Refusal(f"A deck can be saved with up to {MOST_CARDS} cards.")
    for place, card in enumerate(plan.cards):
        if card in plan.cards[:place]:
            raise Refusal(f"{card} is listed twice.")
    if plan.star is not None and plan.star not in plan.cards:
        raise Refusal(f"The star, {plan.star.name}, must be one of the deck's cards.")


def cards_by_id(ids: Sequence[int], gm: GM | None, deck: Deck | None = None) -> list[Card]:
    """Cards that the GM can see, or that the deck holds already: their set may have been unpublished since."""
    cards = Card.objects.visible_to(gm)
    if deck is not None:
        cards |= Card.objects.filter(pk__in=deck.slots.values("card"))
    found = cards.with_faces().in_bulk([pk for pk in ids if 0 < pk < 2**63])
    if unknown := [pk for pk in ids if pk not in found]:
        raise Refusal(f"There is no card with the id {unknown[0]}.")
    return [found[pk] for pk in ids]


def add_card(*, deck: Deck, card: Card) -> None:
    with editing(deck) as plan:
        if card not in plan.cards:
            plan.cards.append(card)


def remove_card(*, deck: Deck, card: Card) -> None:
    with editing(deck) as plan:
        plan.cards = [held for held in plan.cards if held != card]
        plan.star = None if plan.star == card else plan.star


def choose_star(*, deck: Deck, card: Card) -> None:
    with editing(deck) as plan:
        plan.star = card


def update_deck(
    *, deck: Deck, cards: list[Card] | None = None, star: Card | None = None, clear_star: bool = False, **details: str
) -> None:
    with editing(deck) as plan:
        for field, value in details.items():
            setattr(deck, field, value)
        plan.cards = plan.cards if cards is None else cards
        plan.star = star or (None if clear_star or plan.star not in plan.cards else plan.star)
