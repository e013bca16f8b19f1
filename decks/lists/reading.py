"""Looking a list up in the catalogue. What is doubtful is never guessed: it comes back with candidates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import QuerySet

from accounts.models import GM
from cards.models import Card, CardSet, Ruleset
from cards.names import name_key
from cards.search import IN_SET_ORDER
from cards.search.filters import id_in
from cards.search.spelling import did_you_mean
from cards.seasons import parse_set_name
from decks.editing import MOST_CARDS
from decks.lists.drafts import LONGEST_LIST, Draft, Line, unpinned
from decks.lists.matching import MOST_CANDIDATES, Shelf
from decks.lists.structured import parse_json
from decks.lists.tables import is_table, parse_table
from decks.lists.text import parse_text
from decks.plans import Plan, empty_plan
from rules.errors import Refusal

UNKNOWN, AMBIGUOUS, REPEATED = "unknown", "ambiguous", "repeated"


@dataclass(frozen=True)
class Doubt:
    line: int
    text: str
    kind: str
    message: str
    candidates: list[Card]
    settled: bool = False
    choice: int | None = None  # a candidate's id, or None to leave the line out


@dataclass
class Reading:
    plan: Plan
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if not doubt.settled]

    def certain_plan(self) -> Plan:
        """Refuses a list with unknown or ambiguous lines, naming each. A repeated player is for legality to report."""
        if faults := [f"Line {one.line}: {one.message}" for one in self.open_doubts if one.kind != REPEATED]:
            raise Refusal("\n".join(faults))
        return self.plan


def read_list(text: str, *, gm: GM | None, name: str = "") -> Plan:
    return examine_list(text, gm=gm, defaults={"name": name}).certain_plan()


def examine_list(
    text: str,
    *,
    gm: GM | None,
    defaults: Mapping[str, str] | None = None,
    choices: Mapping[int, int | None] | None = None,
) -> Reading:
    """`defaults` stand in for headings that the list lacks. `choices` settle doubts, by line."""
    draft = _draft(text)
    if len(draft.lines) > MOST_CARDS:
        raise Refusal(f"A deck list may hold up to {MOST_CARDS} cards; this one has {len(draft.lines)} lines.")
    plan = _empty_plan(
        {**(defaults or {}), **{key: value for key, value in draft.headings.items() if value}}, draft, gm
    )
    plan.notes = draft.notes
    reader = _Reader(plan, gm, choices or {})
    for line in draft.lines:
        reader.read(line)
    if draft.star:
        reader.read_star(draft.star)
    return Reading(plan, reader.doubts)


def _draft(text: str) -> Draft:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A deck list may be up to {LONGEST_LIST:,} characters long.")
    text = re.sub(r"[\x00\x1a\u200b\ufeff]", "", text)
    # A list copied from a chat comes between fences.
    text = re.sub(r"(?m)^```\w*[ \r]*$", "", text)
    if text.lstrip().startswith("{"):
        return parse_json(text)
    return parse_table(text) if is_table(text) else parse_text(text)


def _empty_plan(headings: Mapping[str, str], draft: Draft, gm: GM | None) -> Plan:
    if not headings.get("format"):
        raise Refusal(
            "The list does not give its format. Start it with “Format: set”, “Format: tier” or “Format: team”."
        )
    team_mode = name_key(headings["format"]).startswith("team")
    return empty_plan(
        name=headings.get("name", ""),
        format=name_key(headings["format"]),
        card_set=_set_of(headings["set"], draft, gm) if headings.get("set") and not team_mode else None,
        team=headings.get("team", ""),
        season=headings.get("year", ""),
        ruleset=_find_ruleset(headings["rules"], gm) if headings.get("rules") else None,
    )


def _sets_called(text: str, gm: GM | None) -> list[CardSet]:
    """The one that is pinned, or else all of the name: the GM's own first, then the shared one."""
    (name, pin), visible = unpinned(text), CardSet.objects.visible_to(gm)
    found = visible.filter(key=name_key(parse_set_name(name)[1])).order_by("id")
    if not found:
        raise Refusal(f"There is no set called “{name}”.{did_you_mean(name, visible.values_list('name', flat=True))}")
    pinned = [one for one in found if one.pk == id_in(pin)]
    return pinned or sorted(found, key=lambda one: (not gm or one.owner_id != gm.pk, one.owner_id is not None))


def _set_of(text: str, draft: Draft, gm: GM | None) -> CardSet:
    """Of sets that share a name, the one that has the most of the list's cards: the shared one, if it has all."""

    def fit(card_set: CardSet) -> tuple[int, bool]:
        shelf = Shelf(list(card_set.cards.select_related("player")))
        found = sum(bool(shelf.matching(line)) for line in draft.lines)
        return found, card_set.owner_id is None and found == len(draft.lines)

    sets = _sets_called(text, gm)
    return sets[0] if len(sets) == 1 else max(sets[:MOST_CANDIDATES], key=fit)


def _find_ruleset(text: str, gm: GM | None) -> Ruleset:
    name, key = unpinned(text)
    usable = list(Ruleset.objects.usable_by(gm, key))
    found = [one for one in usable if one.key == key] or [one for one in usable if name_key(one.name) == name_key(name)]
    if not found:
        raise Refusal(f"There is no ruleset called “{name}”. Leave it out of the list to use the standard rules.")
    return found[0]


class _Reader:
    def __init__(self, plan: Plan, gm: GM | None, choices: Mapping[int, int | None]) -> None:
        self._plan, self._gm, self._choices = plan, gm, choices
        self._visible = Card.objects.visible_to(gm).with_faces().with_ownership(gm).select_related("player")
        self._shelves: dict[str, Shelf] = {}
        self._first_lines: dict[object, int] = {}
        self.doubts: list[Doubt] = []

    def read(self, line: Line) -> None:
        card = self._pinned(line) or self._look_up(line)
        if card is None:
            return
        first = self._first_lines.setdefault(card.player_id or card, line.place)
        if first != line.place and not any(doubt.line == line.place for doubt in self.doubts):
            message = f"{card.name} is on line {first} already, and a deck holds one card of a player."
            self._ask(line, REPEATED, message, [] if card in self._plan.cards else [card])
            if self.doubts[-1].settled and self.doubts[-1].choice is None:
                return
        self._plan.cards.append(card)
        # A pinned line is an export's, whose star has a heading: any ★ in it is part of a name.
        if line.star and not (line.pin and "★" in card.name):
            self._make_star(card, line)

    def _make_star(self, card: Card, line: Line) -> None:
        if (star := self._plan.star) and (star.player_id or star) != (card.player_id or card):
            raise Refusal(f"Line {line.place}: a deck has one star, and the list marks both {star} and {card}.")
        self._plan.star = card

    def read_star(self, line: Line) -> None:
        shelf, cards = Shelf(self._plan.cards), self._plan.cards
        found = [card for card in cards if card.pk == id_in(line.pin)] or shelf.matching(line)
        found = [card for card in found if card.set.key == name_key(line.set)] or found
        if found:
            self._make_star(self._plan.star if self._plan.star in found else found[0], line)
            return
        # The star may be on a line that is itself in doubt.
        pending = [card for doubt in self.doubts if not doubt.settled for card in doubt.candidates]
        if not Shelf(pending).matching(line):
            message = f"The star, {line.text}, is not one of the list's cards."
            chosen = self._ask(line, UNKNOWN, message, Shelf([*dict.fromkeys([*cards, *pending])]).near(line))
            self._plan.star = chosen if chosen in cards else None

    def _pinned(self, line: Line) -> Card | None:
        card = self._visible.filter(pk=id_in(line.pin)).first() if id_in(line.pin) else None
        if card is None:
            return None
        text = name_key(f"{line.text} {line.set or self._plan.set}")
        agrees = all(name_key(part) in text for part in (str(card), card.set.name))
        return card if agrees else None

    def _look_up(self, line: Line) -> Card | None:
        try:
            where, shelf = self._shelf_for(line)
        except Refusal as refusal:
            return self._ask(line, UNKNOWN, str(refusal), self._pool().matching(line)[:MOST_CANDIDATES])
        found = shelf.matching(line)
        if not found and self._plan.year and not line.set:
            # Another team's card: legality will say so, which helps more than "unknown".
            found = self._shelf("year", self._visible.filter(face__year=self._plan.year)).matching(line)
        if not found:
            near = shelf.near(line)
            guess = f" Did you mean {' or '.join(dict.fromkeys(card.name for card in near))}?" if near else ""
            return self._ask(line, UNKNOWN, f"{where} has no card “{line.text}”.{guess}", near)
        people = {card.player_id: card for card in reversed(found) if card.player_id}
        if len(people) > 1:
            candidates = [card for card in found if card in people.values()][:MOST_CANDIDATES]
            names = " or ".join(
                str(card) if card.set == self._plan.set else f"{card} [{card.set}]" for card in candidates
            )
            return self._ask(line, AMBIGUOUS, f"“{line.text}” could be {names}. Say which.", candidates)
        return found[0]

    def _shelf_for(self, line: Line) -> tuple[str, Shelf]:
        if not line.set or (self._plan.set and name_key(line.set) == self._plan.set.key):
            return self._plan.pool_name, self._pool()
        sets = _sets_called(line.set, self._gm)[:MOST_CANDIDATES]
        shelves = [self._shelf(f"set {one.pk}", self._visible.filter(set=one)) for one in sets]
        return sets[0].name, next((shelf for shelf in shelves if shelf.matching(line)), shelves[0])

    def _pool(self) -> Shelf:
        return self._shelf("pool", self._plan.pool(self._gm).with_ownership(self._gm).select_related("player"))

    def _shelf(self, key: str, cards: QuerySet[Card]) -> Shelf:
        """Of one player's cards, a line means one of the deck's team, that can be played, and that the GM owns."""
        if key not in self._shelves:
            team = self._plan.team.team_id if self._plan.team else None
            ordered = cards.order_by("-owned", *IN_SET_ORDER)
            self._shelves[key] = Shelf(
                sorted(ordered, key=lambda card: (team not in card.face.teams.split(), bool(card.face.unplayable)))
            )
        return self._shelves[key]

    def _ask(self, line: Line, kind: str, message: str, candidates: list[Card]) -> Card | None:
        choice = self._choices.get(line.place, 0)
        chosen = next((card for card in candidates if card.pk == choice), None)
        settled = choice is None or chosen is not None
        self.doubts.append(Doubt(line.place, line.text, kind, message, candidates, settled, choice if chosen else None))
        return chosen
