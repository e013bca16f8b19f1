"""Carrying out a plan: its lines are staged in short transactions, and one more publishes everything."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, Min, Model, Q

from cards import catalogue
from cards.collection.owning import originals, own
from cards.models import (
    Alias,
    AlsoBrought,
    Card,
    CardFace,
    CardSet,
    ExternalId,
    HeldLine,
    Import,
    Player,
    Replaced,
    SeasonLine,
    StagedLine,
    WholeCareer,
    WholeSeason,
)
from cards.names import name_key
from cards.sheets.storing.bulk import analyse, columns, insert, table_of
from cards.sheets.storing.lines import SEASON_FIELDS
from cards.sheets.storing.plan import Plan, SetPlan

ROWS_A_STEP = 10_000
_MANY = 500


def stage(plan: Plan, source: Import, progress: Callable[[float], None] = lambda _share: None) -> None:
    for start in range(0, len(plan.lines), ROWS_A_STEP):
        step, mark = slice(start, start + ROWS_A_STEP), (source.pk, plan.batch)
        lines = [(*mark, *line) for line in plan.lines[step]]
        former = [(*mark, "seasonline", pk, was, json.dumps(old, default=str)) for pk, was, old in plan.former[step]]
        with transaction.atomic():
            insert(StagedLine, ("source_id", "batch", "line", "player", *SEASON_FIELDS), lines)
            insert(Replaced, ("source_id", "batch", "table", "row", "earlier", "fields"), former)
        progress(start / len(plan.lines))
    for start in range(0, len(plan.also), ROWS_A_STEP):
        also = plan.also[start : start + ROWS_A_STEP]
        rows = [(source.pk, plan.batch, table, pk, json.dumps(said, default=str)) for table, pk, said in also]
        with transaction.atomic():
            insert(AlsoBrought, ("source_id", "batch", "table", "row", "fields"), rows)


def clear_staging(source: Import, *, keeping: int | None = None, only: int | None = None) -> None:
    """`keeping` is the batch that was published, whose record of what it replaced is needed for an undo."""
    rows = Q(source=source.pk) & (Q(batch=only) if only else Q())
    StagedLine.objects.filter(rows).delete()
    for model in (Replaced, AlsoBrought):
        model.objects.filter(rows).exclude(batch=keeping or -1).delete()


def replace_fields(row: Model, changes: dict[str, Any], source: Import, batch: int = 0) -> None:
    before = {name: getattr(row, name) for name in changes}
    earlier = row.source_id  # type: ignore[attr-defined]
    if earlier != source.pk:
        table = row._meta.model_name or ""
        Replaced.objects.create(source=source, batch=batch, table=table, row=row.pk, earlier=earlier, fields=before)
    type(row)._default_manager.filter(pk=row.pk).update(source=source, **changes)


def publish(plan: Plan, source: Import) -> list[CardSet]:
    """Inside a transaction that has taken its turn. Returns the sets that it made or changed."""
    writer = _Writer(plan, source)
    writer.add_people()
    writer.add_lines()
    sets = [writer.save_set(planned) for planned in plan.sets]
    if sum(len(planned.new) for planned in plan.sets) > _MANY:
        analyse(Card, CardSet, CardFace)
    catalogue.refresh(sets)
    if plan.collected is not None and source.by:
        made = Card.objects.filter(source=source).values_list("pk", flat=True)
        listed = {pk for batch in originals([*plan.collected, *made]) for pk in batch}
        gained = sorted(listed - {*source.by.owned_cards.values_list("card", flat=True)})
        own(gm=source.by, cards=gained)
        source.report |= {"owned_already": sorted(listed - {*gained})}
        summary = f"{source.report['summary']} Added to your collection: {len(gained):,}."
        source.report |= {"owned": gained, "summary": summary}
    return sets


@dataclass
class _Writer:
    plan: Plan
    source: Import
    before_first_player: int = 0

    def _player(self, place: int) -> int:
        return place if place > 0 else self.before_first_player - place

    def _add(self, model: type[Model], names: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
        mark = self.source.serves, self.source.pk
        if rows:
            insert(model, ("owner_id", "source_id", *names), ((*mark, *row) for row in rows))
        if len(rows) > _MANY:
            analyse(model)

    def add_people(self) -> None:
        plan = self.plan
        highest = Player.objects.aggregate(id=Max("id"))["id"] or 0
        self._add(Player, ("name", "born"), plan.players)
        if plan.players:
            # Nobody else can add a player meanwhile, so the new ids run on without a gap.
            ends = Player.objects.filter(id__gt=highest).aggregate(first=Min("id"), last=Max("id"))
            assert ends["last"] - ends["first"] + 1 == len(plan.players)
            self.before_first_player = ends["first"] - 1
        self._add(ExternalId, ("player_id", "scheme", "value"), [(self._player(it[0]), *it[1:]) for it in plan.ids])
        self._add(Alias, ("player_id", "name"), [(self._player(player), name) for player, name in plan.aliases])

    def add_lines(self) -> None:
        plan, source = self.plan, self.source
        fields, staged = columns(SEASON_FIELDS), f"FROM {table_of(StagedLine)} WHERE source_id = %s AND batch = %s"
        target = f"INSERT INTO {table_of(SeasonLine)}"
        updates = ", ".join(f"{name} = excluded.{name}" for name in ("source_id", *SEASON_FIELDS[2:]))
        with connection.cursor() as cursor:
            cursor.execute(
                f"{target} (id, owner_id, source_id, player_id, {fields}) "
                f"SELECT line, CAST(%s AS bigint), source_id, player, {fields} {staged} AND line IS NOT NULL "
                f"ON CONFLICT (id) DO UPDATE SET {updates}",
                [source.serves, source.pk, plan.batch],
            )
            cursor.execute(
                f"{target} (owner_id, source_id, player_id, {fields}) "
                f"SELECT CAST(%s AS bigint), source_id, CASE WHEN player < 0 THEN %s - player ELSE player END, "
                f"{fields} {staged} AND line IS NULL ORDER BY id",
                [source.serves, self.before_first_player, source.pk, plan.batch],
            )
            if cursor.rowcount > _MANY:
                analyse(SeasonLine)
        mark: dict[str, Any] = {"owner_id": source.serves, "source": source}
        seasons = [WholeSeason(year=year, league=league, **mark) for year, league in plan.whole_seasons]
        WholeSeason.objects.bulk_create(seasons, ignore_conflicts=True)
        for player, league, year in plan.whole_careers:
            key = {"player_id": self._player(player), "league": league, "owner_id": source.serves}
            career, made = WholeCareer.objects.get_or_create(**key, defaults={"last_year": year, "source": source})
            if not made:
                replace_fields(career, {"last_year": year}, source, plan.batch)
        held = (line | {"candidates": list(map(self._player, line["candidates"]))} for line in plan.held)
        HeldLine.objects.bulk_create(HeldLine(**line, **mark) for line in held)

    def save_set(self, planned: SetPlan) -> CardSet:
        source = self.source
        if planned.id is None:
            details = {name: getattr(planned, name) for name in ("name", "year", "league", "complete", "season_set")}
            card_set = CardSet.objects.create(
                key=name_key(planned.name), owner_id=source.serves, source=source, **details
            )
        else:
            card_set = CardSet.objects.get(pk=planned.id)
            if card_set.complete != planned.complete:
                replace_fields(card_set, {"complete": planned.complete}, source, self.plan.batch)
                card_set.complete = planned.complete
        stored = Card.objects.in_bulk([pk for pk, _ in planned.changed])
        for pk, changes in planned.changed:
            replace_fields(stored[pk], self._with_player(changes), source, self.plan.batch)
        cards = (Card(set=card_set, source=source, **self._with_player(fields)) for fields in planned.new)
        Card.objects.bulk_create(cards, batch_size=2000)
        return card_set

    def _with_player(self, fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"player_id": self._player(fields["player_id"])} if fields.get("player_id") else fields
