"""A card in the GM's hand: finding or making it, and putting it in the collection and the deck at once."""

from collections.abc import Mapping
from decimal import Decimal

from accounts.models import GM
from cards import catalogue
from cards.collection.owning import own
from cards.models import Card, CardSet
from cards.models.base import AVERAGES, LINE_FIELDS
from cards.names import name_key
from cards.own_sets import copy_shared_set
from cards.seasons import parse_set_name
from cards.sheets.meaning.figures import MOST_A_GAME, MOST_GAMES
from cards.shoebox.adding import add_card
from cards.turns import in_turn
from decks.editing import editing
from decks.lists.drafts import Line
from decks.lists.matching import Shelf
from decks.models import Deck
from decks.plans import Plan
from rules.errors import Refusal

# What may be typed from a card's back: its label, a bound above any season on record, and its decimal places.
FIGURES = {
    "games": ("Games", MOST_GAMES, 0),
    **{field: (field.upper(), MOST_A_GAME[field], 1) for field in AVERAGES.values()},
    "ft_pct": ("FT%, like .796", 1, 3),
}


@in_turn()
def add_own_card(
    *,
    deck: Deck,
    name: str,
    set_name: str = "",
    number: str = "",
    rookie: bool = False,
    figures: Mapping[str, Decimal | int | None] | None = None,
    version: int | None = None,
) -> Card:
    """`set_name` is for Team Mode. If the deck cannot take the card, nothing is made."""
    gm, number = deck.owner, number.strip("# ")
    given = {field: value for field, value in (figures or {}).items() if value is not None}
    with editing(deck, version) as edit:
        plan = edit.plan
        set_name = plan.set.name if plan.set else _dated(set_name, plan)
        card = None if given else _on_record(plan, gm, set_name, Line(0, name, name=name, number=number))
        if card is None:
            if plan.set and plan.set.owner_id != gm.pk:
                _move_to_own_edition(plan, gm, plan.set)
                edit.action = f"Moved to your own copy of {plan.set}."
            team = plan.team.name if plan.team else ""
            card = add_card(gm=gm, set_name=set_name, name=name, number=number, team=team, rookie=rookie, figures=given)
            card = _with_figures(card, given)
        own(gm=gm, cards=[card.pk])
        edit.add(card)
    return card


def _dated(set_name: str, plan: Plan) -> str:
    """The deck's year goes without saying."""
    if not set_name.strip():
        raise Refusal(f"Say which set the card is from, such as {plan.season} Hoops.")
    return parse_set_name(set_name if set_name.strip()[:4].isdecimal() else f"{plan.season} {set_name}")[1]


def _on_record(plan: Plan, gm: GM, set_name: str, line: Line) -> Card | None:
    cards = (
        plan.pool(gm).filter(set__key=name_key(set_name)).select_related("player").order_by("face__unplayable", "pk")
    )
    found = Shelf(list(cards)).matching(line)
    if len({card.player_id for card in found}) > 1:
        raise Refusal(f"“{line.name}” could be {' or '.join(map(str, found))}. Give the card's number.")
    return next(iter(found), None)


def _move_to_own_edition(plan: Plan, gm: GM, source: CardSet) -> None:
    """A deck is built from one set, and a GM cannot add to a shared one."""
    plan.set, copies = copy_shared_set(gm=gm, source=source)
    found = plan.set.cards.with_faces().in_bulk()
    moved = {card: found[copies[card.pk]] if card.pk in copies else card for card in plan.cards}
    plan.cards, plan.star = list(moved.values()), plan.star and moved[plan.star]


def _with_figures(card: Card, figures: Mapping[str, Decimal | int]) -> Card:
    """A card that was there already takes only the figures that it lacks, since other decks may hold it."""
    blanks = {}
    for field, value in figures.items():
        known = getattr(card.face if getattr(card, field) is None else card, field)
        if known is None:
            blanks[field] = value
        elif known != value:
            label = FIGURES[field][0].partition(",")[0]
            raise Refusal(
                f"{card} is here already, and its {label} figure is {known}, not {value}. "
                "Leave the figures out to add it as it is. A card of your own is corrected in the shoebox."
            )
    if blanks:
        # Figures of its own replace the whole back, so those from the record come along.
        back = {field: getattr(card.face, field) for field in (*LINE_FIELDS, "back_year")}
        kept = {field: value for field, value in back.items() if value is not None}
        Card.objects.filter(pk=card.pk).update(**kept | blanks)
        catalogue.refresh([card.set])
    return card
