"""Making, renaming and deleting a GM's own sets."""

from django.db.models import ProtectedError

from accounts.models import GM
from cards import catalogue
from cards.collection.owning import own
from cards.models import Card, CardSet
from cards.models.base import BACK_FIELDS
from cards.names import name_key, number_order
from cards.seasons import parse_set_name
from cards.shoebox.adding import own_set
from cards.turns import in_turn
from rules.errors import Refusal

_COPIED = ("number", "name", "player_id", "team_id", "rookie", *BACK_FIELDS)


def set_called(*, gm: GM, name: str) -> CardSet:
    """The GM's own set of this name, or else the shared one, or else a new and empty one of the GM's."""
    known = CardSet.objects.serving(gm).filter(key=name_key(parse_set_name(name)[1]))
    return min(known, key=lambda one: one.owner_id is None, default=None) or own_set(gm=gm, name=name)


@in_turn()
def rename_set(*, card_set: CardSet, gm: GM, name: str) -> None:
    _require_owner(card_set, gm)
    year, name = parse_set_name(name)
    if CardSet.objects.filter(key=name_key(name), owner=card_set.owner).exclude(pk=card_set.pk).exists():
        raise Refusal(f"There is a set called {name} already.")
    card_set.name, card_set.key, card_set.year = name, name_key(name), year
    card_set.save(update_fields=["name", "key", "year"])
    catalogue.refresh([card_set])


@in_turn()
def delete_set(*, card_set: CardSet, gm: GM) -> None:
    _require_owner(card_set, gm)
    try:
        card_set.delete()
    except ProtectedError:
        raise Refusal(
            f"{card_set} cannot be deleted while a deck is built from it, or holds one of its cards."
        ) from None


def _require_owner(card_set: CardSet, gm: GM) -> None:
    if not card_set.editable_by(gm):
        raise Refusal("Only its owner changes a set.")


def _front(card: Card) -> object:
    return number_order(card.number) or card.player_id or (card.name,)


@in_turn()
def copy_shared_set(*, gm: GM, source: CardSet) -> tuple[CardSet, dict[int, int]]:
    """The GM's own edition of a shared set, which can take more cards. Also maps each card's id to its copy's."""
    if source.owner_id is not None:
        raise Refusal(f"{source} is {source.owner}'s set, and only its owner adds cards to it.")
    details = {field: getattr(source, field) for field in ("name", "year", "league", "complete", "season_set")}
    edition, _ = CardSet.objects.get_or_create(key=source.key, owner=gm, defaults=details)
    held = list(edition.cards.all())
    by_original, by_front = {card.copy_of_id: card for card in held}, {_front(card): card for card in held}
    copies = {}
    for card in source.cards.all():
        copy = by_original.get(card.pk) or by_front.get(_front(card))
        copy = copy or Card(set=edition, copy_of=card, **{it: getattr(card, it) for it in _COPIED})
        if name_key(copy.name) != name_key(card.name) and copy.player_id != card.player_id:
            raise Refusal(f"Your own {edition} has {copy} where the shared one has {card}. Rename your set first.")
        copies[card.pk] = copy
    Card.objects.bulk_create(copy for copy in copies.values() if copy.pk is None)
    own(gm=gm, cards=[copies[pk].pk for pk in gm.owned_cards.filter(card__set=source).values_list("card", flat=True)])
    catalogue.refresh([edition])
    return edition, {pk: copy.pk for pk, copy in copies.items()}
