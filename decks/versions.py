"""A deck's history: what it was after each change, and what differs between two versions."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from decks.games import parts_of
from decks.models import Deck, Version
from decks.plans import Plan

VERSIONS_KEPT = 500
Snapshot = dict[str, Any]


def snapshot_of(deck: Deck, plan: Plan) -> Snapshot:
    """Cards are named as well, so that history can be read after one has left the catalogue."""
    return {
        "name": deck.name,
        "notes": deck.notes,
        "visibility": deck.visibility,
        "ruleset": [plan.ruleset.pk, plan.ruleset.name],
        "set": plan.set and plan.set.pk,
        "team": plan.team and plan.team.pk,
        "year": plan.year,
        "parts": parts_of(deck),
        "cards": [[card.pk, str(card) if card.set == plan.set else f"{card} [{card.set}]"] for card in plan.cards],
        "star": plan.star and plan.star.pk,
    }


@dataclass(frozen=True)
class Diff:
    added: list[str]
    removed: list[str]
    other: list[str]  # in sentences

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.other)

    def __str__(self) -> str:
        def listed(verb: str, cards: list[str]) -> list[str]:
            return [f"{verb} {', '.join(cards) if len(cards) < 4 else f'{len(cards)} cards'}."] if cards else []

        return " ".join([*listed("Added", self.added), *listed("Took out", self.removed), *self.other])


def diff(old: Snapshot, new: Snapshot) -> Diff:
    had, has, other = dict(old["cards"]), dict(new["cards"]), []
    if new["star"] != old["star"]:
        other.append(f"The star is {has[new['star']]}." if new["star"] else "There is no star.")
    if new["name"] != old["name"]:
        other.append(f"Renamed “{old['name']}” to “{new['name']}”.")
    if new["notes"] != old["notes"]:
        other.append("Changed the notes.")
    if new["ruleset"][0] != old["ruleset"][0]:
        other.append(f"The rules are {new['ruleset'][1]}.")
    if new["visibility"] != old["visibility"]:
        other.append(f"Made it {new['visibility']}.")
    before = old.get("parts", {})
    other += [f"Changed the {name}." for name, part in new.get("parts", {}).items() if part != before.get(name)]
    if had.keys() == has.keys() and list(had) != list(has):
        other.append("Reordered the cards.")
    return Diff([has[pk] for pk in has if pk not in had], [had[pk] for pk in had if pk not in has], other)


def record(deck: Deck, plan: Plan, *, action: str = "", undoing_to: Version | None = None) -> Version | None:
    """Adds a version if the deck differs from its last, and sets the deck's number. The caller saves the deck."""
    now, last = snapshot_of(deck, plan), deck.versions.first()
    if last is None:
        summary, undo_to = action, None
    else:
        changes = diff(last.snapshot, now)
        if not (changes or undoing_to):
            return None
        summary = f"{action} {changes}".strip()
        # Undo never makes a deck public or private, so it passes over a version that did nothing else.
        undoable = diff(last.snapshot, now | {"visibility": last.snapshot["visibility"]})
        undo_to = undoing_to.undo_to if undoing_to else last.number if undoable else last.undo_to
    deck.version += 1
    if deck.version > VERSIONS_KEPT:
        deck.versions.filter(number__lte=deck.version - VERSIONS_KEPT).delete()
    return deck.versions.create(number=deck.version, snapshot=now, summary=summary, undo_to=undo_to)


def undo_target(deck: Deck) -> Version | None:
    return _undo_targets(deck).first()


def can_undo(deck: Deck) -> bool:
    return _undo_targets(deck).exists()


def _undo_targets(deck: Deck) -> QuerySet[Version]:
    return deck.versions.filter(number__in=deck.versions.filter(number=deck.version).values("undo_to"))


def changes_since(deck: Deck, number: int) -> Diff | None:
    """None if that version is no longer kept."""
    # Not `__in`, which would pass on a number too large for the database.
    both = deck.versions.filter(number=number) | deck.versions.filter(number=deck.version)
    found = {version.number: version.snapshot for version in both}
    return diff(found[number], found[deck.version]) if number in found else None
