"""Typed-in cards, in a set of a GM's own."""

from collections.abc import Mapping
from decimal import Decimal

from django.db.models import ProtectedError, QuerySet

from accounts.models import GM
from cards import catalogue, turns
from cards.models import Card, CardSet, Player, TeamName
from cards.names import name_key, number_order
from cards.seasons import league_of_set, parse_set_name
from cards.sheets.linking.cards import link_card
from cards.sheets.linking.people import LONGEST_CAREER, Doubt, People
from cards.sheets.meaning.sheet import CardRow, Person
from cards.sheets.review import NEW_PERSON
from cards.sheets.storing.handing_on import keep_as_edited
from cards.teams import TeamDirectory
from rules.errors import Refusal

Figures = Mapping[str, Decimal | int | None]


class WhichPlayer(Refusal):
    def __init__(self, doubt: Doubt) -> None:
        super().__init__(f"{doubt} Choose the player on the shoebox page.")
        self.candidates = doubt.candidates


def own_set(*, gm: GM, name: str) -> CardSet:
    year, name = parse_set_name(name)
    details = {"name": name, "year": year, "league": league_of_set(name)}
    return CardSet.objects.get_or_create(key=name_key(name), owner=gm, defaults=details)[0]


@turns.in_turn()
def add_card(
    *,
    gm: GM,
    set_name: str,
    name: str,
    number: str = "",
    team: str = "",
    rookie: bool = False,
    figures: Figures | None = None,
) -> Card:
    """Makes the GM's set of that name if it is missing. A card that is there already is returned as it is."""
    card = Card(set=own_set(gm=gm, name=set_name))
    identify(card, name=name, number=number, team=team, rookie=rookie)
    twin = _with_its_number(card, card.set.cards.filter(player=card.player_id))
    if twin is None:
        save_card(card, figures or {})
    return Card.objects.with_faces().get(pk=(twin or card).pk)


def identify(card: Card, *, name: str, number: str, team: str, rookie: bool, player: int | str | None = None) -> None:
    """Fills in the front. `player` is an id, NEW_PERSON, or None to go by the name. It may add a player."""
    turns.take_turn()
    former_player, former_name = card.player_id, name_key(card.name)
    card.name, card.number, card.rookie = " ".join(name.split()), number.strip("# "), rookie
    if not name_key(card.name) or len(card.name) > 100 or len(card.number) > 20:
        raise Refusal("A card needs a name of up to 100 characters, and its number may have up to 20.")
    card.team = _team(team, card.set.year)
    player = player or _by_name(card)
    if player == NEW_PERSON:
        card.player = Player.objects.create(name=card.name, owner_id=card.set.owner_id)
    elif found := Player.objects.serving(card.set.owner_id).filter(pk=player).first():
        card.player = found
    else:
        raise Refusal("There is no such player on record.")
    if former_player not in (None, card.player_id) and former_name != name_key(card.name):
        card.copy_of = None


def _with_its_number(card: Card, among: QuerySet[Card]) -> Card | None:
    """7 is 007, as it is to an import."""
    numbers = among.values_list("pk", "number")
    return among.filter(pk__in=[pk for pk, it in numbers if number_order(it) == number_order(card.number)]).first()


def save_card(card: Card, figures: Figures) -> None:
    others = card.set.cards.exclude(pk=card.pk)
    renumbered = not card.set.cards.filter(pk=card.pk or 0, number=card.number).exists()
    if card.number and renumbered and (holder := _with_its_number(card, others)):
        raise Refusal(f"#{card.number} of {card.set} is {holder.name} already.")
    if not card.number and others.filter(number="", player=card.player_id).exists():
        raise Refusal(f"{card.name} is in {card.set} already. A second card of his needs its number.")
    for field, value in figures.items():
        setattr(card, field, value)
    card.save()
    keep_as_edited(card)
    catalogue.refresh([card.set])


@turns.in_turn()
def remove_card(*, card: Card, gm: GM) -> None:
    if not card.set.editable_by(gm):
        raise Refusal("Only its owner changes a set.")
    try:
        card.delete()
    except ProtectedError:
        raise Refusal(f"{card.name} is in a deck. Take the card out of it first.") from None
    catalogue.refresh([card.set])


def _team(text: str, year: int) -> TeamName | None:
    team = TeamDirectory().find(text, year)
    if text and team is None:
        raise Refusal(f"No team is known as “{text[:60]}”.")
    return team


def _by_name(card: Card) -> int | str:
    row = CardRow(0, Person(card.name), card.set.name, card.set.year, team=card.team, league=card.set.league)
    try:
        known = link_card(row, People(card.set.owner_id), may_add=True)
    except Doubt as doubt:
        known = doubt.candidates[0]
        # The GM holds the card, so the one man of exactly this name who could have played then is meant.
        if len(doubt.candidates) > 1 or name_key(card.name) not in known.names:
            raise WhichPlayer(doubt) from None
        if known.span_with(card.set.year) > LONGEST_CAREER:
            return NEW_PERSON
    return known.id if known.id > 0 else NEW_PERSON
