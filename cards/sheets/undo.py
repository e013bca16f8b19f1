"""Taking an import back. What it changed is restored, and what it added goes, but for whatever is in use."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.template.defaultfilters import pluralize

from accounts.models import GM
from cards import catalogue
from cards.collection.owning import disown
from cards.models import (
    Alias,
    Card,
    CardFace,
    CardSet,
    ExternalId,
    HeldLine,
    Import,
    Player,
    Replaced,
    SeasonLine,
    WholeCareer,
    WholeSeason,
)
from cards.sheets.storing.bulk import take_turn
from rules.errors import Refusal

_TABLES: tuple[type[Model], ...] = (SeasonLine, Card, CardSet, WholeCareer)
_AT_ONCE = 500


@transaction.atomic
def undo_import(*, upload: Import, gm: GM | None) -> None:
    """`gm` is None on the command line."""
    if upload.shared and gm and not gm.is_staff:
        raise Refusal("Only staff undo an import into the shared catalogue.")
    take_turn()
    if not Import.objects.filter(pk=upload.pk, status=Import.Status.DONE).update(status=Import.Status.UNDONE):
        raise Refusal("Only an import that is done can be undone.")
    if upload.by:
        disown(gm=upload.by, cards=upload.report.get("owned", []))
    served = catalogue.sets_served_by(upload.serves)
    needed = _lines_needed(served)
    done = Counter(restored=sum(_restore(model, upload) for model in _TABLES))
    cards = Card.objects.filter(source=upload)
    done["cards"] = _delete(cards.exclude(in_use(Card, CardFace)))
    done["spared_cards"] = cards.count()
    CardSet.objects.filter(source=upload, cards=None).exclude(in_use(CardSet, Card, CardFace)).delete()
    served.filter(source=upload).update(complete=False)
    _remove_lines(upload, needed, done)
    _remove_people(upload)
    changes_records = upload.report.get("changes_records")
    catalogue.refresh(served if changes_records else served.filter(pk__in=upload.report["sets"]))
    upload.status, upload.report = Import.Status.UNDONE, upload.report | {"undone": {**done, "summary": _summary(done)}}
    upload.save(update_fields=["report"])


def _summary(done: Counter[str]) -> str:
    def counted(prefix: str) -> str:
        counts = {"card": done[f"{prefix}cards"], "season line": done[f"{prefix}lines"]}
        return " and ".join(f"{count:,} {what}{pluralize(count)}" for what, count in counts.items() if count)

    parts = {"Removed": counted(""), "Kept, being in use": counted("spared_"), "Changes reversed": done["restored"]}
    return " ".join(["Undone.", *(f"{what}: {how_many}." for what, how_many in parts.items() if how_many)])


def in_use(model: type[Model], *but_by: type[Model]) -> Q:
    """Whether a row of any other table, such as a deck's or a collection's, points at it."""
    used = Q(pk__in=[])
    for relation in model._meta.get_fields(include_hidden=True):
        other: Any = relation.related_model
        if relation.auto_created and not relation.concrete and other not in but_by:
            used |= Q(Exists(other._base_manager.filter(**{relation.field.name: OuterRef("pk")})))  # type: ignore[union-attr]
    return used


def _delete(rows: QuerySet[Any]) -> int:
    return rows.delete()[1].get(rows.model._meta.label, 0)


def _lines_needed(sets: QuerySet[CardSet]) -> set[tuple[int | None, int | None]]:
    """The back and the print year of each card that is in use, and has no figures of its own."""
    cards = Card.objects.filter(in_use(Card, CardFace), set__in=sets, face__own_figures=False)
    seasons = cards.values_list("player", "face__back_year", "set__year")
    return {(player, year) for player, *years in seasons for year in years}


def _restore(model: type[Model], upload: Import) -> int:
    """Where a later import has changed a row since, that one inherits the way back."""
    table = Replaced.objects.filter(table=model._meta.model_name or "")
    later = {entry.row: entry for entry in table.filter(earlier=upload.pk)}
    restored = 0
    for entry in table.filter(source=upload).iterator():
        if heir := later.pop(entry.row, None):
            heir.earlier, heir.fields = entry.earlier, heir.fields | entry.fields
            heir.save()
        else:
            rows = model._base_manager.filter(pk=entry.row, source=upload)
            restored += rows.update(source=entry.earlier, **_still_possible(entry.fields))
    table.filter(Q(source=upload) | Q(earlier=upload.pk)).delete()
    return restored


def _still_possible(fields: dict[str, Any]) -> dict[str, Any]:
    gone = fields.get("player_id") and not Player.objects.filter(pk=fields["player_id"]).exists()
    return fields | {"player_id": None} if gone else fields


def _remove_lines(upload: Import, needed: set[tuple[int | None, int | None]], done: Counter[str]) -> None:
    lines = SeasonLine.objects.filter(source=upload).order_by()
    spared = [pk for pk, *key in lines.values_list("pk", "player", "year") if tuple(key) in needed]
    for start in range(0, len(spared), _AT_ONCE):
        SeasonLine.objects.filter(pk__in=spared[start : start + _AT_ONCE]).update(source=None)
    # A season or a career with a line gone is no longer whole, whichever import said that it was.
    for year, league in lines.values_list("year", "league").distinct():
        WholeSeason.objects.filter(owner=upload.serves, year=year, league=league, source__gt=upload.pk).delete()
    WholeCareer.objects.filter(owner=upload.serves, player__in=lines.values("player"), source__gt=upload.pk).delete()
    done["lines"], done["spared_lines"] = _delete(lines), len(spared)
    for model in (WholeSeason, WholeCareer, HeldLine):
        model.objects.filter(source=upload).delete()


def _remove_people(upload: Import) -> None:
    seasonless = Player.objects.filter(source=upload).exclude(Exists(SeasonLine.objects.filter(player=OuterRef("pk"))))
    waiting = Card.objects.filter(player__in=seasonless, face__own_figures=False).exclude(in_use(Card, CardFace))
    Card.objects.filter(pk__in=waiting.values("pk")).update(player=None)
    seasonless.exclude(Exists(Card.objects.filter(player=OuterRef("pk")))).delete()
    for model in (ExternalId, Alias):
        model.objects.filter(source=upload).exclude(player__source=upload).delete()
