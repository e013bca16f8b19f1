"""Every change to a deck. A deck may be saved while it is illegal.

Each service takes the `version` that its caller last saw, if there is one, and refuses to change any other.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction

from accounts.models import GM
from accounts.moderation import takedowns
from cards import lookups
from cards.models import Card, CardSet, Ruleset, TeamName
from cards.models.rulesets import new_link_key
from cards.rulesets.house import adopt_ruleset
from cards.turns import hold_still
from decks import advice, versions
from decks.games import Parts, parts_of, store_parts
from decks.legality import Judge, entry_of
from decks.models import LONGEST_NOTES, Deck, Slot, Version
from decks.plans import Plan, plan_of
from rules.errors import Refusal

MOST_CARDS = 60
MOST_DECKS = 1000
# Each is called with a deck that is about to be deleted, in the same transaction.
DELETING: list[Callable[[Deck], None]] = []


class StaleDeck(Refusal):
    """The deck has changed since the version that a save started from."""


@dataclass
class Edit:
    plan: Plan
    judge: Judge = field(default_factory=Judge)
    action: str = ""  # heads the version's summary
    undoing_to: Version | None = None
    saved: Version | None = None  # once it is over, if it changed anything

    def add(self, card: Card) -> None:
        """Refuses a card that would break a rule, saying which."""
        if card not in self.plan.cards:
            (card,) = _as_they_are([card])
            if obstacle := self.judge.build(self.plan).obstacle(entry_of(card)):
                raise Refusal(obstacle.message)
            self.plan.cards.append(card)


@transaction.atomic
def create_deck(
    *,
    owner: GM,
    plan: Plan,
    visibility: str = Deck.Visibility.PRIVATE,
    owned_only: bool = False,
    action: str = "",
    game: str = "legends",
    parts: Parts | None = None,
) -> Deck:
    if owner.decks.count() >= MOST_DECKS:
        raise Refusal(f"A GM may keep {MOST_DECKS:,} decks. Delete one first.")
    if len(plan.notes) > LONGEST_NOTES:
        raise Refusal(f"A deck's notes may be up to {LONGEST_NOTES:,} characters long.")
    deck = Deck.objects.create(
        owner=owner,
        name=(" ".join(plan.name.split()) or f"{plan.pool_name} ({plan.format.label})")[:80].strip(),
        notes=_tidy(plan.notes),
        format=plan.format.value,
        ruleset=plan.ruleset,
        set=plan.set,
        team=plan.team,
        year=plan.year,
        visibility=visibility,
        owned_only=owned_only,
        game=game,
    )
    with editing(deck) as edit:
        store_parts(deck, parts or {})
        edit.plan.cards, edit.plan.star, edit.action = plan.cards, plan.star, action or "Made the deck."
    return deck


@transaction.atomic
def copy_deck(*, deck: Deck, owner: GM) -> Deck:
    """A copy of another GM's deck takes a copy of its house rules, which their author could otherwise change."""
    plan = plan_of(deck)
    if hidden := plan.sets_hidden_from(owner):
        raise Refusal(f"This deck cannot be copied, because {hidden[0]} is another GM's private set.")
    plan.name = f"Copy of {plan.name}"
    if deck.owner_id != owner.pk:
        plan.ruleset = adopt_ruleset(gm=owner, source=plan.ruleset)
    action = f"Copied “{deck}”."
    copy = create_deck(owner=owner, plan=plan, action=action, game=deck.game, parts=parts_of(deck))
    takedowns.pass_on(deck, copy)
    return copy


@transaction.atomic
def delete_deck(*, deck: Deck) -> None:
    for listener in DELETING:
        listener(deck)
    deck.delete()


@contextmanager
def editing(deck: Deck, version: int | None = None, *, reread: bool = True) -> Iterator[Edit]:
    """Saves what is done to the plan's cards, star, pool and ruleset, and to the deck's own fields, as a version.

    An edit need not `reread` its cards if it read them all under this lock, and leaves the catalogue alone.
    """
    with transaction.atomic():
        hold_still()
        # Two quick clicks in the builder must not both start from the same list.
        try:
            deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())
        except Deck.DoesNotExist:
            raise Refusal("The deck has been deleted.") from None
        if version is not None and version != deck.version:
            since = versions.changes_since(deck, version) or ""
            raise StaleDeck(f"Not saved: the deck has been changed in another tab or program. {since}".strip())
        edit = Edit(plan_of(deck))
        before = list(edit.plan.cards)
        yield edit
        plan = edit.plan
        _check_storable(plan)
        if reread:
            plan.cards = _as_they_are(plan.cards)
        _store_slots(deck, before, plan.cards)
        deck.star, deck.ruleset, deck.set = plan.star, plan.ruleset, plan.set
        deck.team, deck.year = plan.team, plan.year
        edit.judge.assess(deck, plan)
        edit.saved = versions.record(deck, plan, action=edit.action, undoing_to=edit.undoing_to)
        deck.save()


def _as_they_are(cards: Sequence[Card]) -> list[Card]:
    """A card that was read before the lock was taken may have been corrected since."""
    found = Card.objects.with_faces().in_bulk([card.pk for card in cards])
    if gone := [card for card in cards if card.pk not in found]:
        raise Refusal(f"{gone[0].name} is no longer in the catalogue.")
    return [found[card.pk] for card in cards]


def _check_storable(plan: Plan) -> None:
    if len(plan.cards) > MOST_CARDS:
        raise Refusal(f"A deck can be saved with up to {MOST_CARDS} cards.")
    for place, card in enumerate(plan.cards):
        if card in plan.cards[:place]:
            raise Refusal(f"{card} is listed twice.")
    if plan.star is not None and plan.star not in plan.cards:
        raise Refusal(f"The star, {plan.star.name}, must be one of the deck's cards.")


def _store_slots(deck: Deck, before: list[Card], cards: list[Card]) -> None:
    kept = [card for card in before if card in cards]
    if cards[: len(kept)] != kept:
        kept = []
    if kept != before:
        deck.slots.exclude(card__in=kept).delete()
    Slot.objects.bulk_create(Slot(deck=deck, card=card) for card in cards[len(kept) :])


def _tidy(notes: str) -> str:
    return "\n".join(line.strip() for line in notes.strip().splitlines())


def cards_by_id(ids: Sequence[int], gm: GM | None, deck: Deck | None = None) -> list[Card]:
    """Cards that the GM can see, or that the deck holds already: their set may have been unpublished since."""
    cards = Card.objects.visible_to(gm)
    if deck is not None:
        cards |= Card.objects.filter(pk__in=deck.slots.values("card"))
    return lookups.cards_by_id(ids, cards)


def add_card(*, deck: Deck, card: Card, version: int | None = None) -> Edit:
    with editing(deck, version, reread=False) as edit:
        edit.add(card)
    return edit


def remove_card(*, deck: Deck, card: Card, version: int | None = None) -> Edit:
    with editing(deck, version, reread=False) as edit:
        plan = edit.plan
        plan.cards = [held for held in plan.cards if held != card]
        plan.star = None if plan.star == card else plan.star
    return edit


def choose_star(*, deck: Deck, card: Card, version: int | None = None) -> Edit:
    with editing(deck, version, reread=False) as edit:
        edit.plan.star = card
    return edit


def update_deck(
    *,
    deck: Deck,
    version: int | None = None,
    cards: list[Card] | None = None,
    star: Card | None = None,
    clear_star: bool = False,
    name: str | None = None,
    notes: str | None = None,
    visibility: str | None = None,
    owned_only: bool | None = None,
    ruleset: Ruleset | None = None,
    action: str = "",
) -> None:
    with editing(deck, version) as edit:
        plan, edit.action = edit.plan, action
        deck.name = " ".join((name or deck.name).split())
        deck.notes = deck.notes if notes is None else _tidy(notes)
        deck.owned_only = deck.owned_only if owned_only is None else owned_only
        if visibility == Deck.Visibility.PRIVATE != deck.visibility:
            # Whoever had its link must not get back in when it is next shared.
            deck.key = new_link_key()
        if visibility and visibility != Deck.Visibility.PRIVATE:
            takedowns.require_shareable(deck)
        deck.visibility = visibility or deck.visibility
        plan.ruleset = ruleset or plan.ruleset
        plan.cards = plan.cards if cards is None else cards
        plan.star = star or (None if clear_star or plan.star not in plan.cards else plan.star)


def complete_deck(*, deck: Deck, version: int | None = None) -> Edit:
    """Fills as many empty slots as it can with the strongest legal cards, and names a star if there is none."""
    with editing(deck, version) as edit:
        plan, edit.action = edit.plan, "Completed the deck."
        if len(plan.cards) >= plan.format.size:
            raise Refusal("The deck has no empty slot. Take out the cards that you would like replaced.")
        cards, star = advice.completion(plan, edit.judge, deck.owner, owned_only=deck.owned_only)
        if not cards:
            raise Refusal(f"No other card {'that you own' if deck.owned_only else 'here'} can join this deck.")
        plan.cards, plan.star = plan.cards + cards, plan.star or star
    return edit


def undo(*, deck: Deck, version: int | None = None) -> Edit:
    with editing(deck, version, reread=False) as edit:
        edit.undoing_to, edit.action = versions.undo_target(deck), "Undone:"
        if edit.undoing_to is None:
            raise Refusal("There is nothing to undo.")
        _go_back(deck, edit, edit.undoing_to)
    return edit


def restore(*, deck: Deck, number: int, version: int | None = None) -> str:
    """Says what was done, and names any card that has left the catalogue since."""
    with editing(deck, version) as edit:
        earlier, edit.action = deck.versions.filter(number=number).first(), f"Restored version {number}."
        if earlier is None:
            raise Refusal(f"The deck has no version {number}. Its last {versions.VERSIONS_KEPT} are kept.")
        _go_back(deck, edit, earlier)
    return edit.action


def _go_back(deck: Deck, edit: Edit, earlier: Version) -> None:
    """Everything but who may see the deck."""
    then, plan = earlier.snapshot, edit.plan
    found = Card.objects.with_faces().in_bulk([pk for pk, _ in then["cards"]])
    plan.cards, plan.star = [found[pk] for pk, _ in then["cards"] if pk in found], found.get(then["star"])
    plan.ruleset = Ruleset.objects.filter(pk=then["ruleset"][0]).first() or plan.ruleset
    plan.set = CardSet.objects.filter(pk=then["set"]).first() or plan.set
    if team := TeamName.objects.filter(pk=then.get("team")).first():
        plan.team, plan.year = team, then["year"]
    store_parts(deck, then.get("parts", {}))
    deck.name, deck.notes = then["name"], then["notes"]
    if gone := [name for pk, name in then["cards"] if pk not in found]:
        edit.action += f" No longer in the catalogue: {', '.join(gone)}."
