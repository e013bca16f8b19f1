"""A card in the GM's hand: finding or making it, and putting it in the collection and the deck at once."""

from collections.abc import Mapping
from decimal import Decimal
from string import capwords

from accounts.models import GM
from cards import catalogue
from cards.careers import careers_of
from cards.collection.owning import own
from cards.models import Card, CardSet, SeasonLine
from cards.models.base import AVERAGES, LINE_FIELDS
from cards.names import name_key
from cards.own_sets import copy_shared_set
from cards.seasons import parse_set_name
from cards.sheets.meaning.figures import MOST_A_GAME, MOST_GAMES
from cards.sheets.meaning.persons import tidy_name
from cards.shoebox.adding import WhichPlayer, add_card
from cards.turns import in_turn
from decks.editing import editing
from decks.lists.drafts import Line
from decks.lists.matching import MOST_CANDIDATES, Shelf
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
    gm, name, number = deck.owner, tidy_name(name), number.strip("# ")
    given = {field: value for field, value in (figures or {}).items() if value is not None}
    with editing(deck, version) as edit:
        plan = edit.plan
        set_name = plan.set.name if plan.set else _dated(set_name, plan, gm)
        card = None if given else _on_record(plan, gm, set_name, Line(0, name, name=name, number=number))
        if card is None:
            if plan.set and plan.set.owner_id != gm.pk:
                _move_to_own_edition(plan, gm, plan.set)
                edit.action = f"Moved to your own copy of {plan.set}."
            team = plan.team.name if plan.team else ""
            try:
                card = add_card(
                    gm=gm, set_name=set_name, name=name, number=number, team=team, rookie=rookie, figures=given
                )
            except WhichPlayer as doubt:
                others = [str(one) for one in doubt.candidates if name_key(name) not in one.names]
                if len(others) < len(doubt.candidates):
                    raise
                raise Refusal(f"No player on record is called “{name}”. {_did_you_mean(others)}") from None
            _check_player(card, plan, gm, has_figures=bool(given))
            card = _with_figures(card, given)
        own(gm=gm, cards=[card.pk])
        edit.add(card)
    return card


def _dated(set_name: str, plan: Plan, gm: GM) -> str:
    """The deck's year goes without saying, and so do capitals."""
    if not set_name.strip():
        raise Refusal(f"Say which set the card is from, such as {plan.season} Hoops.")
    name = parse_set_name(set_name if set_name.strip()[:4].isdecimal() else f"{plan.season} {set_name}")[1]
    known = CardSet.objects.serving(gm).filter(key=name_key(name)).first()
    return known.name if known else capwords(name) if name.islower() else name


def _check_player(card: Card, plan: Plan, gm: GM, *, has_figures: bool) -> None:
    """Refuses a name that is probably a slip, and a man whom the record puts on other teams."""
    assert card.player_id is not None
    year, lines = card.set.year, careers_of([card.player_id], gm.pk, card.set.league)[card.player_id].lines
    if not lines:
        near = _players_like(card, plan, gm)
        if near and not (has_figures and " " in card.name):
            raise Refusal(f"No player on record is called “{card.name}”. {_did_you_mean(near)}")
        if not has_figures and card.face.unplayable:
            raise Refusal(
                f"{card.name} cannot be played: no season of his is on record. "
                "Check the spelling, or give the figures on the card's back."
            )
    elif plan.team and year in lines and lines[year].teams:
        # A card may have been printed before he left.
        teams = {team for season in (year - 1, year) if season in lines for team in lines[season].teams.split()}
        if plan.team.team_id not in teams:
            raise Refusal(
                f"{card.name} played for {' and '.join(lines[year].teams.split())} in {plan.season}, not the "
                f"{plan.team}. If your card does show him with them, type it into the shoebox first."
            )


def _players_like(card: Card, plan: Plan, gm: GM) -> list[str]:
    """Among those who played in the print year, and in Team Mode for the team."""
    team = plan.team.team_id if plan.team else ""
    lines = SeasonLine.objects.serving(gm).filter(year=card.set.year, teams__contains=team)
    names = lines.order_by("player__name").values_list("player__name", flat=True).distinct()
    words = set(name_key(card.name).split())
    return [name for name in names if words <= set(name_key(name).split())][:MOST_CANDIDATES]


def _did_you_mean(names: list[str]) -> str:
    return f"Did you mean {' or '.join(names)}? If he is someone else, type his card into the shoebox first."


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
