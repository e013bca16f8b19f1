"""Deck lists as text, in and out. docs/decks.md gives the format."""

import re
from collections.abc import Sequence

from rapidfuzz import process

from accounts.models import GM
from cards.models import Card, CardSet
from cards.names import name_key
from cards.search import IN_SET_ORDER
from cards.seasons import parse_set_name, season_name
from decks.editing import MOST_CARDS
from decks.plans import Plan, empty_plan
from rules.errors import Refusal

LONGEST_LIST = 20_000

_HEADING = re.compile(r"(name|format|set|team|year|star)\s*:\s*(.*)", re.IGNORECASE)
_CARD = re.compile(r"(?:#\s*(?P<number>\S+)\s*)?(?P<name>[^\[]*)(?:\[(?P<set>.+)\])?")


def read_list(text: str, *, gm: GM | None, name: str = "") -> Plan:
    """Refuses a list with lines that cannot be read, naming each of them."""
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A deck list may be up to {LONGEST_LIST:,} characters long.")
    headings, lines = {}, []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if heading := _HEADING.fullmatch(line):
            headings[heading[1].lower()] = heading[2]
        elif line:
            lines.append((number, line))
    if "format" not in headings:
        raise Refusal(
            "The list does not give its format. Start it with “Format: set”, “Format: tier” or “Format: team”."
        )
    if len(lines) > MOST_CARDS:
        raise Refusal(f"A deck list may hold up to {MOST_CARDS} cards; this one has {len(lines)} lines.")
    plan = empty_plan(
        name=headings.get("name") or name,
        format=headings["format"],
        card_set=find_set(headings["set"], gm) if headings.get("set") else None,
        team=headings.get("team", ""),
        season=headings.get("year", ""),
    )
    in_reach = Card.objects.visible_to(gm).filter(set__year=plan.year) if plan.year else plan.pool(gm)
    cards, faults = (
        _likeliest_first(list(in_reach.with_faces().select_related("player").order_by(*IN_SET_ORDER)), plan),
        [],
    )
    for number, line in lines:
        try:
            plan.cards.append(_find_card(line, cards, plan.pool_name, gm))
        except Refusal as refusal:
            faults.append(f"Line {number}: {refusal}")
    if faults:
        raise Refusal("\n".join(faults))
    if star := headings.get("star"):
        plan.star = next(iter(_matching(star, plan.cards)), None)
        if plan.star is None:
            raise Refusal(f"The star, {star}, is not one of the list's cards.")
    return plan


def find_set(name: str, gm: GM | None) -> CardSet:
    """Of sets that share a name: the GM's own, then the shared one."""
    visible = CardSet.objects.visible_to(gm)
    found = visible.filter(key=name_key(parse_set_name(name)[1])).order_by("id")
    if not found:
        raise Refusal(f"There is no set called “{name}”.{_suggestion(name, [one.name for one in visible])}")
    return min(found, key=lambda one: (gm is None or one.owner_id != gm.pk, one.owner_id is not None))


def _likeliest_first(cards: list[Card], plan: Plan) -> list[Card]:
    team = plan.team.team_id if plan.team else None
    return sorted(cards, key=lambda card: (team not in card.face.teams.split(), bool(card.face.unplayable)))


def _find_card(line: str, cards: Sequence[Card], where: str, gm: GM | None) -> Card:
    parts = _CARD.fullmatch(line)
    if parts and parts["set"]:
        named = find_set(parts["set"], gm)
        cards = [card for card in cards if card.set == named] or list(named.cards.with_faces().select_related("player"))
        where = named.name
    found = _matching(line, cards)
    if not found:
        raise Refusal(f"{where} has no card “{line}”.{_suggestion(line, [card.name for card in cards])}")
    namesakes = {card.player_id: card for card in found if card.player_id}
    if len(namesakes) > 1:
        raise Refusal(f"“{line}” could be {' or '.join(map(str, namesakes.values()))}. Give the card's number.")
    return found[0]


def _matching(line: str, cards: Sequence[Card]) -> list[Card]:
    parts = _CARD.fullmatch(line)
    if not parts:
        return []
    number, key = (parts["number"] or "").lower(), name_key(parts["name"])
    if number:
        cards = [card for card in cards if card.number.lower() == number]
    printed = [card for card in cards if name_key(card.name) == key or (number and not key)]
    return printed or [card for card in cards if card.player and name_key(card.player.name) == key]


def _suggestion(text: str, choices: Sequence[str]) -> str:
    best = process.extractOne(text, choices, processor=name_key, score_cutoff=87)
    return f" Did you mean {best[0]}?" if best else ""


def write_list(plan: Plan) -> str:
    def line(card: Card) -> str:
        return str(card) if card.set == plan.set else f"{card} [{card.set.name}]"

    headings: dict[str, object] = {"Name": plan.name, "Format": plan.format.value, "Set": plan.set, "Team": plan.team}
    headings |= {"Year": season_name(plan.year) if plan.year else None, "Star": plan.star and plan.star.name}
    top = [f"{heading}: {value}" for heading, value in headings.items() if value]
    return "\n".join([*top, "", *map(line, plan.cards), ""])
