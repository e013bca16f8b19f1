"""House rules: a GM's own copy of a ruleset, to change and to play under."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import ProtectedError
from django.utils.text import slugify

from accounts.models import GM
from accounts.moderation import takedowns
from cards import catalogue
from cards.models import EventCard, GMAbility, Ruleset, RulesetEvent, RulesetWinCondition, Tier, WinCondition
from cards.rulesets.store import POSITION_FIELDS, rules_of
from cards.turns import in_turn
from rules.errors import Refusal
from rules.legends.formats import Format

MOST_RULESETS = 50
MOST_TIERS = 8
MOST_WIN_CONDITIONS = 40
MOST_COPIES = 20


class StaleRuleset(Refusal):
    """The ruleset has changed since the version that a save started from."""


@dataclass(frozen=True)
class TierRow:
    name: str
    floor: Decimal
    limit: int | None


@dataclass(frozen=True)
class ConditionRow:
    name: str
    stats: Sequence[str]  # from PG to C
    copies: int


@in_turn()
def copy_ruleset(*, gm: GM, source: Ruleset, name: str = "") -> Ruleset:
    if Ruleset.objects.filter(owner=gm, retired=False).count() >= MOST_RULESETS:
        raise Refusal(f"A GM may keep {MOST_RULESETS} rulesets. Delete one first.")
    ruleset = Ruleset.objects.create(owner=gm, game=source.game, name=name or _name_of_copy(source, gm))
    update_ruleset(ruleset=ruleset, gm=gm, **_parts_of(source))
    takedowns.pass_on(source, ruleset)
    return ruleset


def adopt_ruleset(*, gm: GM, source: Ruleset) -> Ruleset:
    """The same rules, where no other GM can change them. An earlier copy serves again while it still agrees."""
    if source.owner_id in (None, gm.pk):
        return source
    parts = _parts_of(source)
    earlier = Ruleset.objects.filter(owner=gm, retired=False, name=_name_of_copy(source, gm))
    return next((one for one in earlier if _parts_of(one) == parts), None) or copy_ruleset(gm=gm, source=source)


def _name_of_copy(source: Ruleset, gm: GM) -> str:
    return (f"{gm}'s house rules" if source.standard else f"Copy of {source}")[:60].strip()


def _parts_of(ruleset: Ruleset) -> dict[str, Any]:
    rules = rules_of(ruleset)
    return {
        "tiers": [TierRow(tier.name, tier.floor, tier.limit) for tier in ruleset.tiers.all()],
        "win_conditions": [ConditionRow(card.name, card.stats, card.copies) for card in rules.win_conditions],
        "events": rules.team_events | rules.player_events,
        "abilities": [ability.key for ability in rules.abilities],
    }


@in_turn()
def update_ruleset(
    *,
    ruleset: Ruleset,
    gm: GM,
    version: int | None = None,
    name: str | None = None,
    tiers: Sequence[TierRow] | None = None,
    win_conditions: Sequence[ConditionRow] | None = None,
    events: Mapping[str, int] | None = None,
    abilities: Sequence[str] | None = None,
) -> None:
    """Changes the parts that are given, or none of them if no Series could be played under the result."""
    try:
        ruleset.refresh_from_db()
    except Ruleset.DoesNotExist:
        raise Refusal("The ruleset has been deleted.") from None
    _require_owner(ruleset, gm)
    if version is not None and version != ruleset.version:
        raise StaleRuleset("Not saved: the rules have been changed in another tab or program.")
    ruleset.name = " ".join((name or ruleset.name).split())
    ruleset.version += 1
    ruleset.save(update_fields=["name", "version"])
    if tiers is not None:
        _set_tiers(ruleset, tiers)
    if win_conditions is not None:
        _set_win_conditions(ruleset, win_conditions)
    if events is not None:
        _set_events(ruleset, events)
    if abilities is not None:
        ruleset.abilities.set(_by_key(GMAbility, abilities, "ability").values())
    rules_of(ruleset).check()
    catalogue.announce(catalogue.Change(rulesets=frozenset([ruleset.pk])))


@in_turn()
def delete_ruleset(*, ruleset: Ruleset, gm: GM) -> None:
    """One that a deck or a league still uses is only retired, so that they go on under the rules they had."""
    _require_owner(ruleset, gm)
    own_cards = list(ruleset.win_conditions.filter(card__owner=gm).values_list("card", flat=True))
    try:
        ruleset.delete()
    except ProtectedError:
        ruleset.retired = True
        ruleset.save(update_fields=["retired"])
    else:
        WinCondition.objects.filter(pk__in=own_cards).delete()


def _require_owner(ruleset: Ruleset, gm: GM) -> None:
    if not ruleset.editable_by(gm):
        raise Refusal("Only its owner changes a ruleset. Make a copy of your own.")


def _set_tiers(ruleset: Ruleset, tiers: Sequence[TierRow]) -> None:
    if not 1 <= len(tiers) <= MOST_TIERS:
        raise Refusal(f"A ruleset has from 1 to {MOST_TIERS} tiers.")
    for tier in tiers:
        if not re.fullmatch(r"[\w+-]+", tier.name):
            raise Refusal(f"A tier's name is one short word, such as S or B+, not “{tier.name}”.")
    _require_distinct([tier.name for tier in tiers], "tiers")
    room = sum(Format.TIER.size if tier.limit is None else tier.limit for tier in tiers)
    if room < Format.TIER.size:
        raise Refusal(f"These tiers hold {room} cards, and a deck needs {Format.TIER.size}. Raise or clear a limit.")
    ruleset.tiers.all().delete()
    Tier.objects.bulk_create(
        Tier(ruleset=ruleset, name=tier.name, floor=tier.floor, limit=tier.limit) for tier in tiers
    )


def _set_win_conditions(ruleset: Ruleset, rows: Sequence[ConditionRow]) -> None:
    """A shared card is used as it is. Any other belongs to this ruleset alone."""
    if len(rows) > MOST_WIN_CONDITIONS:
        raise Refusal(f"A ruleset may have up to {MOST_WIN_CONDITIONS} different Win Conditions.")
    _require_distinct([row.name for row in rows], "Win Conditions")
    own_cards = list(ruleset.win_conditions.filter(card__owner=ruleset.owner).values_list("card", flat=True))
    ruleset.win_conditions.all().delete()
    WinCondition.objects.filter(pk__in=own_cards).delete()
    shared = {(card.name, card.stats): card for card in WinCondition.objects.filter(owner=None)}
    counts = []
    for place, row in enumerate(rows, 1):
        card = shared.get((row.name, tuple(row.stats))) or WinCondition.objects.create(
            owner=ruleset.owner,
            key=f"house_{place}_{slugify(row.name).replace('-', '_')}"[:50],
            name=row.name,
            **dict(zip(POSITION_FIELDS, row.stats, strict=True)),
        )
        counts.append(RulesetWinCondition(ruleset=ruleset, card=card, copies=row.copies))
    RulesetWinCondition.objects.bulk_create(counts)


def _set_events(ruleset: Ruleset, copies: Mapping[str, int]) -> None:
    cards = _by_key(EventCard, list(copies), "event")
    RulesetEvent.objects.bulk_create(
        [RulesetEvent(ruleset=ruleset, card=card, copies=copies[key]) for key, card in cards.items()],
        update_conflicts=True,
        unique_fields=["ruleset", "card"],
        update_fields=["copies"],
    )


def _by_key(model: type[EventCard | GMAbility], keys: Sequence[str], noun: str) -> dict[str, Any]:
    known = {row.key: row for row in model.objects.all()}
    if unknown := [key for key in keys if key not in known]:
        raise Refusal(f"There is no {noun} with the key “{unknown[0]}”. The keys are {', '.join(known)}.")
    return {key: known[key] for key in keys}


def _require_distinct(names: Sequence[str], what: str) -> None:
    for place, name in enumerate(names):
        if name.lower() in map(str.lower, names[:place]):
            raise Refusal(f"Two {what} are called “{name}”. Rename one.")
