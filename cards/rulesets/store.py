"""Between a ruleset's rows and the plain value that the engine plays with."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from accounts.models import GM
from cards import models
from rules.errors import Refusal
from rules.figures import SCALE, figure
from rules.legends.abilities import Ability
from rules.legends.cards import Stat
from rules.legends.game import LEGENDS
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.ruleset import Ruleset, Tier
from rules.legends.standard import STANDARD
from rules.legends.team_events import TEAM_EVENTS
from rules.legends.win_conditions import WinCondition

Pile = models.EventCard.Pile
POSITION_FIELDS = ("pg", "sg", "sf", "pf", "c")


def standard_ruleset() -> models.Ruleset:
    return models.Ruleset.objects.get(game=LEGENDS.key, standard=True)


def find_ruleset(pk: int | None, gm: GM | None, key: str = "") -> models.Ruleset:
    """The standard ruleset, unless another is named."""
    found = standard_ruleset() if pk is None else models.Ruleset.objects.usable_by(gm, key).filter(pk=pk).first()
    if found is None:
        raise Refusal(f"There is no ruleset with the id {pk}.")
    return found


def load_standard_ruleset() -> None:
    row = models.Ruleset.objects.create(game=LEGENDS.key, name=STANDARD.name, standard=True)
    for tier in STANDARD.tiers:
        row.tiers.create(name=tier.name, floor=Decimal(tier.floor) / SCALE, limit=tier.limit)
    for ability in STANDARD.abilities:
        row.abilities.create(
            key=ability.key, name=ability.name, theme=ability.theme, wording=ability.wording, amount=ability.amount
        )
    for condition in STANDARD.win_conditions:
        stats = dict(zip(POSITION_FIELDS, map(str, condition.stats), strict=True))
        stored = models.WinCondition.objects.create(key=condition.key, name=condition.name, **stats)
        row.win_conditions.create(card=stored, copies=condition.copies)
    for pile, events in ((Pile.TEAM, TEAM_EVENTS), (Pile.PLAYER, PLAYER_EVENTS)):
        for event in events.values():
            card = models.EventCard.objects.create(key=event.key, pile=pile, name=event.name, text=event.text)
            row.events.create(card=card, copies=event.copies)


def tiers_of(row: models.Ruleset) -> tuple[Tier, ...]:
    return _tiers(row.tiers.all())


def standard_tiers() -> tuple[Tier, ...]:
    return _tiers(models.Tier.objects.filter(ruleset__game=LEGENDS.key, ruleset__standard=True))


def _tiers(rows: Iterable[models.Tier]) -> tuple[Tier, ...]:
    return tuple(Tier(tier.name, figure(tier.floor), tier.limit) for tier in rows)


def ability_of(row: models.GMAbility) -> Ability:
    return Ability(row.key, row.name, row.theme, row.wording, row.amount)


def building_rules_of(row: models.Ruleset) -> Ruleset:
    """Only what a deck is judged and measured by. It has no events or abilities, so it cannot be played with."""
    positions = (f"card__{position}" for position in POSITION_FIELDS)
    rows = row.win_conditions.values_list("card__key", "card__name", "copies", *positions)
    conditions = tuple(WinCondition(key, name, tuple(map(Stat, stats)), copies) for key, name, copies, *stats in rows)
    return Ruleset(row.name, tiers_of(row), conditions, team_events={}, player_events={}, abilities=())


def rules_of(row: models.Ruleset) -> Ruleset:
    events = list(row.events.values_list("card__pile", "card__key", "copies"))
    return replace(
        building_rules_of(row),
        team_events={key: copies for pile, key, copies in events if pile == Pile.TEAM},
        player_events={key: copies for pile, key, copies in events if pile == Pile.PLAYER},
        abilities=tuple(map(ability_of, row.abilities.all())),
    )
