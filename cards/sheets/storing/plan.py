"""Every write of one import. A player's id below zero is a place in `players`."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from django.db.models import Count, Max, Q

from cards.models import Card, CardSet, HeldLine, Import, Player


@dataclass
class SetPlan:
    id: int | None
    name: str
    year: int
    league: str
    complete: bool
    season_set: bool = False
    new: list[dict[str, Any]] = field(default_factory=list)
    changed: list[tuple[int, dict[str, Any]]] = field(default_factory=list)


@dataclass
class Plan:
    stamp: str
    batch: int = field(default_factory=lambda: secrets.randbits(62))
    players: list[tuple[str, int | None]] = field(default_factory=list)
    ids: list[tuple[int, str, str]] = field(default_factory=list)
    aliases: list[tuple[int, str]] = field(default_factory=list)
    whole_seasons: list[tuple[int, str]] = field(default_factory=list)
    whole_careers: list[tuple[int, str, int]] = field(default_factory=list)
    held: list[dict[str, Any]] = field(default_factory=list)
    sets: list[SetPlan] = field(default_factory=list)
    collected: list[int] | None = None  # for a collection export, the cards on record that it lists
    changes_records: bool = False
    # These three are staged in tables, and not packed with the rest.
    lines: list[tuple[Any, ...]] = field(default_factory=list)  # the line replaced, the player, then SEASON_FIELDS
    former: list[tuple[int, int | None, dict[str, Any]]] = field(default_factory=list)  # line, its import, its fields
    also: list[tuple[str, int, dict[str, Any]]] = field(default_factory=list)  # as in AlsoBrought

    def packed(self) -> bytes:
        return msgspec.msgpack.encode(replace(self, lines=[], former=[], also=[]))

    @staticmethod
    def unpacked(content: bytes) -> "Plan":
        return msgspec.msgpack.decode(content, type=Plan)


def stamp_of(owner: int | None) -> str:
    """Changes whenever rows that a plan relies on come or go."""
    tables = [
        Import.objects.filter(Q(shared=True) | Q(by=owner), published__isnull=False).exclude(status="undone"),
        Player.objects.serving(owner),
        HeldLine.objects.filter(owner=owner),
        CardSet.objects.serving(owner),
        Card.objects.filter(set__owner=owner),
    ]
    return str([list(rows.aggregate(Count("id"), Max("id")).values()) for rows in tables])
