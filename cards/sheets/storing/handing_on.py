"""Rows that outlive their import: another import also brought them, or somebody has edited them."""

from collections import defaultdict
from typing import Any

from django.db.models import Model, QuerySet

from cards.models import AlsoBrought, Card, Import, Player, Replaced, SeasonLine, WholeCareer
from cards.sheets.meaning.sheet import Figures
from cards.sheets.storing.lines import SEASON_FIELDS, merged
from cards.sheets.storing.publishing import replace_fields

_AT_ONCE = 500


def keep_as_edited(row: Card | SeasonLine) -> None:
    """After an edit by hand. No undo of an earlier import will change or remove the row."""
    row.source = None
    type(row).objects.filter(pk=row.pk).update(source=None)
    for model in (Replaced, AlsoBrought):
        model.objects.filter(table=row._meta.model_name or "", row=row.pk).delete()


def still_possible(row: int, fields: dict[str, Any]) -> dict[str, Any]:
    """Without what a card cannot have back: a player or an original that has gone, or a number that is taken."""
    fields = dict(fields)
    for name, rows in (("player_id", Player.objects.all()), ("copy_of_id", Card.objects.all())):
        if fields.get(name) and not rows.filter(pk=fields[name]).exists():
            fields[name] = None
    number = fields.get("number")
    if number and Card.objects.filter(set__cards=row, number=number).exclude(pk=row).exists():
        del fields["number"]
    return fields


def rows_with_heirs(model: type[Model], upload: Import) -> list[int]:
    rows = model._base_manager.filter(source=upload, pk__in=_claims(model).values("row"))
    return list(rows.values_list("pk", flat=True))


def hand_on(model: type[Model], upload: Import, rows: list[int]) -> None:
    """Once `upload`'s changes are reversed, the imports that also brought these rows have their say, in order."""
    published = dict(Import.objects.exclude(published=None).values_list("pk", "published"))
    for start in range(0, len(rows), _AT_ONCE):
        some = rows[start : start + _AT_ONCE]
        stored: dict[int, Any] = model._base_manager.in_bulk(some)
        as_they_are, spent = defaultdict(list), []
        claims = list(_claims(model).filter(row__in=some).order_by("source__published"))
        for claim in claims:
            row = stored[claim.row]
            orphan = row.source_id == upload.pk
            if not orphan and row.source_id and published[row.source_id] > published[claim.source_id]:  # type: ignore[operator]
                continue
            changes = _changes(row, claim.fields, afresh=orphan)
            if orphan:
                as_they_are[claim.source_id].append(row.pk)
                if changes:
                    model._base_manager.filter(pk=row.pk).update(**changes)
            elif changes:
                replace_fields(row, changes, claim.source)
            else:
                continue
            spent.append(claim.pk)
            for name, value in (changes | {"source_id": claim.source_id}).items():
                setattr(row, name, value)
        for heir, inherited in as_they_are.items():
            model._base_manager.filter(pk__in=inherited, source=upload).update(source=heir)
        AlsoBrought.objects.filter(pk__in=spent).delete()


def _claims(model: type[Model]) -> QuerySet[AlsoBrought]:
    claims = AlsoBrought.objects.filter(table=model._meta.model_name or "", source__published__isnull=False)
    return claims.exclude(source__status=Import.Status.UNDONE)


def _changes(row: Any, fields: dict[str, Any], *, afresh: bool) -> dict[str, Any]:
    possible = still_possible(row.pk, fields)
    said = {name: row._meta.get_field(name).to_python(value) for name, value in possible.items()}
    if isinstance(row, SeasonLine) and not afresh:
        names, teams = SEASON_FIELDS[2:], said.pop("teams")
        said = dict(zip(names, merged([getattr(row, name) for name in names], teams, Figures(**said)), strict=True))
    elif isinstance(row, WholeCareer) and not afresh:
        said["last_year"] = max(said["last_year"], row.last_year)
    return {name: value for name, value in said.items() if getattr(row, name) != value}
