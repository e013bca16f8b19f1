"""Planning a sheet's cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from cards.models import Card, CardSet
from cards.models.base import BACK_FIELDS, CAREER, LINE_FIELDS
from cards.names import name_key, number_order
from cards.sheets.linking.cards import link_card
from cards.sheets.linking.people import Doubt, Known, People
from cards.sheets.linking.spelling import resemble
from cards.sheets.meaning.cards import OTHER_SPORTS
from cards.sheets.meaning.sheet import CardRow, Note
from cards.sheets.options import COLLECTION, Options
from cards.sheets.report import CHANGED, NEW, UNCHANGED, Report
from cards.sheets.storing.plan import Plan, SetPlan

_BLANK: dict[str, Any] = dict.fromkeys(("player_id", "team_id", "copy_of_id", *BACK_FIELDS)) | {"rookie": False}
_BACK = ("back_year", *LINE_FIELDS)
_COPIED = ("number", "name", *_BLANK)


class _Shelf:
    """A set's stored cards, each of which answers to one row at most."""

    def __init__(self, card_set: CardSet | None) -> None:
        self.cards = list(card_set.cards.select_related("face", "team").order_by("id")) if card_set else []
        self._by_id = {card.pk: card for card in self.cards}
        self._by_number = {number_order(card.number): card for card in self.cards if card.number}
        self._by_name = defaultdict(list)
        for card in self.cards:
            self._by_name[name_key(card.name)].append(card)

    def match(self, rows: list[CardRow]) -> dict[CardRow, Card]:
        found: dict[CardRow, Card] = {}
        for row in rows:
            own = self._by_id.get(row.card_id or 0)
            own = own if own and name_key(own.name) == name_key(row.person.name) else None
            if own and _has_number(own, row):
                found[row] = own
            elif card := self._by_number.get(number_order(row.number)) or own:
                found[row] = card
        taken = set(found.values())
        for row in rows:
            # A row without a number means the player's only card; one with a number may give it to a card with none.
            free = [card for card in self._by_name[name_key(row.person.name)] if card not in taken]
            free = [card for card in free if not card.number] or (free if len(free) == 1 and not row.number else [])
            if row not in found and free:
                found[row] = free[0]
                taken.add(free[0])
        return found


@dataclass
class CardPlanner:
    owner: int | None
    options: Options
    people: People
    plan: Plan
    report: Report
    players: dict[int, Known] = field(default_factory=dict)  # by row

    def plan_cards(self, rows: list[CardRow]) -> None:
        if self.report.sheet.reading.kind == COLLECTION:
            self.plan.collected = []
        # A collection holds the shared cards themselves, and has no use for copies.
        copying = self.options.copy_shared and self.plan.collected is None
        by_set = defaultdict(list)
        for row in rows:
            by_set[name_key(row.set_name)].append(row)
        readable = CardSet.objects.filter(Q(owner=None) | Q(owner=self.owner) | Q(published=True))
        stored = defaultdict(list)
        for card_set in readable.order_by("id"):
            stored[card_set.key].append(card_set)
        for key, members in by_set.items():
            own = next((one for one in stored[key] if one.owner_id == self.owner), None)
            others = [one for one in stored[key] if one is not own]
            shared = next((one for one in others if one.owner_id is None), None)
            if not copying:
                members = self._not_held_by(others, members, has_own=own is not None)
            if shared and not own and self.plan.collected is None:
                self._tell_of(shared, parting=bool(members))
            if members:
                self._plan_set(own, shared if copying and not own else None, members)

    def _not_held_by(self, others: list[CardSet], rows: list[CardRow], *, has_own: bool) -> list[CardRow]:
        """Leaves out the rows that only repeat another's set: its export, its checklist, or cards owned from it."""
        for other in others:
            shelf = _Shelf(other)
            ids = {card.pk for card in shelf.cards}
            theirs = [row for row in rows if row.card_id in ids]
            collecting = self.plan.collected is not None
            if not theirs and other.owner_id is None and (collecting or not has_own):
                theirs = rows
            found = shelf.match(theirs)
            same = {row: card for row, card in found.items() if self._is_same_person(card, row)}
            if collecting or (len(same) == len(theirs) and not any(map(_changes, same.values(), same))):
                self._unchanged(same.values(), other)
                rows = [row for row in rows if row not in same]
        return rows

    def _unchanged(self, cards: Iterable[Card], card_set: CardSet) -> None:
        for card in cards:
            self.report.card_counts[UNCHANGED] += 1
            if self.plan.collected is not None:
                self.plan.collected.append(card.pk)
            if card_set.pk not in self.report.sets:
                self.report.sets.append(card_set.pk)

    def _tell_of(self, shared: CardSet, *, parting: bool) -> None:
        self.report.offers.add("copy_shared")
        if not parting:
            self.report.sheet.note(f"These cards are all in the shared {shared} already.")
        elif not self.options.copy_shared:
            own = "This makes a separate set of your own with only these cards, unless you start from a copy of it."
            self.report.sheet.note(f"There is a shared {shared}, which only staff can change. {own}")

    def _plan_set(self, own: CardSet | None, copied: CardSet | None, rows: list[CardRow]) -> None:
        first, complete = rows[0], self.report.sheet.reading.complete
        planned = SetPlan(own.pk if own else None, first.set_name, first.year, first.league, complete)
        shelf = _Shelf(own or copied)
        found = shelf.match(rows)
        for row in self._one_for_each_card(rows, found):
            if row not in found:
                self._plan_new(row, planned)
            elif (changes := self._plan_change(found[row], row)) is not None:
                planned.changed += [(found[row].pk, changes)] if changes else []
                self.report.card_counts[CHANGED if changes else UNCHANGED] += 1
                if own and not changes:
                    self.plan.also.append(("card", found[row].pk, _confirmed(found[row], row)))
                if self.plan.collected is not None:
                    self.plan.collected.append(found[row].pk)
        if copied:
            edits = dict(planned.changed)
            replaced = {card for row, card in found.items() if card.pk in edits and not self._is_same_person(card, row)}
            copies = [
                {name: getattr(card, name) for name in _COPIED}
                | edits.get(card.pk, {})
                | {"copy_of_id": None if card in replaced else card.pk}
                for card in shelf.cards
            ]
            planned.new, planned.changed = copies + planned.new, []
            planned.complete, planned.season_set = copied.complete, copied.season_set
        if own:
            self.report.sets.append(own.pk)
            said = self.options.complete
            planned.complete = said if said is not None else own.complete or (complete and bool(planned.new))
            if own.complete and planned.complete and complete and len(found) == len(shelf.cards):
                self.plan.also.append(("cardset", own.pk, {"complete": True}))
        if planned.new or planned.changed or (own and own.complete != planned.complete):
            self.plan.sets.append(planned)

    def _one_for_each_card(self, rows: list[CardRow], found: dict[CardRow, Card]) -> Iterator[CardRow]:
        """Rows with different ids may still come to one card, or ask for one number."""
        firsts: dict[Card | str, CardRow] = {}
        for row in rows:
            card = found.get(row)
            wanted: list[Card | str] = [card] if card else []
            if row.number and not (card and _has_number(card, row)):
                wanted.append(number_order(row.number))
            if taken := next((one for one in wanted if one in firsts), None):
                what = taken if isinstance(taken, Card) else f"card #{row.number}"
                clash = f"Rows {firsts[taken].row} and {row.row} are both {what} of {row.set_name}."
                self.report.problems.append(Note(row.row, clash))
            else:
                firsts |= dict.fromkeys(wanted, row)
                yield row

    def _plan_new(self, row: CardRow, planned: SetPlan) -> None:
        player = self._link(row, quietly=row.any_sport)
        if player is None and row.any_sport:
            self.report.sheet.skipped[f"{OTHER_SPORTS}, or players not on record"].append(row.row)
            return
        planned.new.append(_given(row) | {"player_id": player})
        self.report.card_counts[NEW] += 1

    def _plan_change(self, card: Card, row: CardRow) -> dict[str, Any] | None:
        if self._is_same_person(card, row):
            changes = {} if self.plan.collected is not None else _changes(card, row)
            known = self.people.identified(row.person) or self.people.on_record.get(card.player_id or 0)
            if known:
                self.players[row.row] = known
                self.people.learn(known, row.person)
            if (player := known.id if known else self._link(row)) != card.player_id:
                changes["player_id"] = player
        elif self.options.replace_cards:
            fresh = _BLANK | _given(row) | {"player_id": self._link(row)}
            changes = {name: value for name, value in fresh.items() if getattr(card, name) != value}
        else:
            self.report.offers.add("replace_cards")
            clash = f"#{card.number} of {row.set_name} is {card.name}, not {row.person.name}."
            self.report.problems.append(Note(row.row, f"{clash} Check the set, or choose to replace such cards."))
            return None
        if changes:
            self._tell_change(card, row, changes)
        return changes

    def _tell_change(self, card: Card, row: CardRow, changes: dict[str, Any]) -> None:
        after = {name: value for name, value in changes.items() if not name.endswith("_id")}
        before = {name: getattr(card.face if name in _BACK else card, name) for name in after}
        # Figures that are only carried over from the record are no news.
        after = {name: value for name, value in after.items() if value != before[name]}
        before["team"] = card.team
        after |= {"team": row.team} if "team_id" in changes else {}
        if "player_id" in changes:
            before["player"] = self.people.on_record.get(card.player_id or 0)
            after["player"] = self.players.get(row.row)
        self.report.changed(row.row, str(card), before, after)

    def _is_same_person(self, card: Card, row: CardRow) -> bool:
        if name_key(card.name) == name_key(row.person.name):
            return True
        if card.player_id is None:
            return resemble(card.name, row.person.name)
        try:
            return link_card(row, self.people, may_add=False).id == card.player_id
        except Doubt:
            return False

    def _link(self, row: CardRow, *, quietly: bool = False) -> int | None:
        try:
            known = self.players[row.row] = link_card(row, self.people, may_add=row.has_figures)
        except Doubt as doubt:
            self.report.unlinked += [] if quietly else [Note(row.row, str(doubt))]
            return None
        return known.id


def _given(row: CardRow) -> dict[str, Any]:
    said = {"number": row.number, "team_id": row.team and row.team.pk}
    return {"name": row.person.name, **row.fields, **{name: value for name, value in said.items() if value}}


def _has_number(card: Card, row: CardRow) -> bool:
    return number_order(row.number) == number_order(card.number)


def _confirmed(card: Card, row: CardRow) -> dict[str, Any]:
    """What a row that changes nothing vouches for. A back goes whole, or not at all."""
    same = [name for name, value in _given(row).items() if getattr(card, name) == value]
    back = _BACK if any(name in _BACK for name in same) else ()
    return {name: getattr(card, name) for name in ("player_id", *same, *back)}


def _changes(card: Card, row: CardRow) -> dict[str, Any]:
    """Figures that the card already plays with, from the seasons on record, are no change to it."""
    given = _given(row)
    for names in (_BACK, ("tier_ppg",), *((name,) for name in CAREER.values())):
        if all(given[name] == getattr(card.face, name) for name in names if name in given):
            given = {name: value for name, value in given.items() if name not in names}
    same_season = given.get("back_year") in (None, card.face.back_year)
    if same_season and any(given.get(name) is not None for name in LINE_FIELDS):
        # A card plays with its own back or the record's, never a mixture, so the absent columns come along.
        given = {name: getattr(card.face, name) for name in _BACK if not card.face.own_figures} | given
    if _has_number(card, row):
        given.pop("number", None)
    return {name: value for name, value in given.items() if getattr(card, name) != value}
