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
    WholeCareer,
    WholeSeason,
)
from cards.sheets.importing import finish_interrupted
from cards.sheets.storing.bulk import hold_off_imports
from cards.sheets.storing.handing_on import hand_on, rows_with_heirs, still_possible
from rules.errors import Refusal

_TABLES: tuple[type[Model], ...] = (SeasonLine, Card, CardSet, WholeCareer, WholeSeason, HeldLine)
_COUNTED: dict[type[Model], str] = {SeasonLine: "lines", Card: "cards"}
_AT_ONCE = 500


@transaction.atomic
def undo_import(*, upload: Import, gm: GM | None) -> None:
    """`gm` is None on the command line."""
    if upload.shared and gm and not gm.is_staff:
        raise Refusal("Only staff undo an import into the shared catalogue.")
    hold_off_imports()
    finish_interrupted()
    if not Import.objects.filter(pk=upload.pk, status=Import.Status.DONE).update(status=Import.Status.UNDONE):
        raise Refusal("Only an import that is done can be undone.")
    upload.refresh_from_db(fields=["report", "published"])
    AlsoBrought.objects.filter(source=upload).delete()
    if upload.by:
        _disown(upload, upload.by)
    served = catalogue.sets_served_by(upload.serves)
    needed = _lines_needed(served)
    done = Counter[str]()
    for model in _TABLES:
        contested = rows_with_heirs(model, upload)
        done["restored"] += _restore(model, upload)
        hand_on(model, upload, contested)
        if model in _COUNTED:
            done[f"also_{_COUNTED[model]}"] = len(contested)
    cards = Card.objects.filter(source=upload)
    done["cards"] = _delete(cards.exclude(_is_held()))
    done["spared_cards"] = cards.count()
    emptied = served.filter(Q(source=upload) | Q(source__status=Import.Status.UNDONE, pk__in=upload.report["sets"]))
    emptied.filter(cards=None).exclude(in_use(CardSet, Card, CardFace)).delete()
    served.filter(source=upload).update(complete=False)
    _remove_lines(upload, needed, done)
    touched = {*upload.report["sets"], *_remove_people(upload)}
    changes_records = upload.report.get("changes_records")
    catalogue.refresh(served if changes_records else served.filter(pk__in=touched))
    upload.status, upload.report = Import.Status.UNDONE, upload.report | {"undone": {**done, "summary": _summary(done)}}
    if upload.report.get("unlinked"):
        upload.report |= {"unlinked": [], "counts": upload.report["counts"] | {"unlinked": 0}}
    upload.save(update_fields=["report"])


def _disown(upload: Import, gm: GM) -> None:
    """A card that another collection export also lists stays owned, until that one is undone."""
    owned = set(upload.report.get("owned", []))
    others = gm.imports.filter(report__has_key="owned_already").exclude(status=Import.Status.UNDONE)
    for other in others.order_by("published"):
        if inherited := owned & {*other.report["owned_already"]}:
            other.report["owned"] = sorted({*other.report["owned"], *inherited})
            other.save(update_fields=["report"])
            owned -= inherited
    disown(gm=gm, cards=sorted(owned))


def _summary(done: Counter[str]) -> str:
    def counted(prefix: str) -> str:
        counts = {"card": done[f"{prefix}cards"], "season line": done[f"{prefix}lines"]}
        return " and ".join(f"{count:,} {what}{pluralize(count)}" for what, count in counts.items() if count)

    parts = {
        "Removed": counted(""),
        "Kept, being in use": counted("spared_"),
        "Kept, being in another import": counted("also_"),
        "Changes reversed": done["restored"],
    }
    return " ".join(["Undone.", *(f"{what}: {how_many}." for what, how_many in parts.items() if how_many)])


def in_use(model: type[Model], *but_by: type[Model]) -> Q:
    """Whether a row of any other table, such as a deck's or a collection's, points at it."""
    used = Q(pk__in=[])
    for relation in model._meta.get_fields(include_hidden=True):
        other: Any = relation.related_model
        if relation.auto_created and not relation.concrete and other not in but_by:
            used |= Q(Exists(other._base_manager.filter(**{relation.field.name: OuterRef("pk")})))  # type: ignore[union-attr]
    return used


def _is_held() -> Q:
    """Of a card. A GM's copy does not hold its original, since it stands by itself."""
    return in_use(Card, Card, CardFace)


def _delete(rows: QuerySet[Any]) -> int:
    return rows.delete()[1].get(rows.model._meta.label, 0)


def _lines_needed(sets: QuerySet[CardSet]) -> set[tuple[int | None, int | None]]:
    """The back and the print year of each card that is in use, where it has no figures of its own for them."""
    cards = Card.objects.filter(_is_held(), set__in=sets)
    backs = cards.filter(face__own_figures=False).values_list("player", "face__back_year")
    print_years = cards.filter(Q(face__own_figures=False) | Q(tier_ppg=None)).values_list("player", "set__year")
    return {*backs, *print_years}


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
            restored += rows.update(source=entry.earlier, **still_possible(entry.row, entry.fields))
    table.filter(Q(source=upload) | Q(earlier=upload.pk)).delete()
    return restored


def _remove_lines(upload: Import, needed: set[tuple[int | None, int | None]], done: Counter[str]) -> None:
    lines = SeasonLine.objects.filter(source=upload).order_by()
    spared = [pk for pk, *key in lines.values_list("pk", "player", "year") if tuple(key) in needed]
    for start in range(0, len(spared), _AT_ONCE):
        SeasonLine.objects.filter(pk__in=spared[start : start + _AT_ONCE]).update(source=None)
    # A season or a career with a line gone is no longer whole, whichever import said that it was.
    later = Q(owner=upload.serves, source__published__gt=upload.published)
    for year, league in lines.values_list("year", "league").distinct():
        WholeSeason.objects.filter(later, year=year, league=league).delete()
    WholeCareer.objects.filter(later, player__in=lines.values("player")).delete()
    done["lines"], done["spared_lines"] = _delete(lines), len(spared)
    for model in (WholeSeason, WholeCareer, HeldLine):
        model.objects.filter(source=upload).delete()


def _remove_people(upload: Import) -> set[int]:
    """Returns the sets in which a card has lost its player."""
    # Those of an import that was undone before may have stayed only for this one's sake.
    undone = Player.objects.filter(owner=upload.serves, source__status=Import.Status.UNDONE)
    seasonless = undone.exclude(Exists(SeasonLine.objects.filter(player=OuterRef("pk"))))
    waiting = Card.objects.filter(player__in=seasonless, face__own_figures=False).exclude(_is_held())
    unlinked = set(waiting.values_list("set", flat=True))
    Card.objects.filter(pk__in=waiting.values("pk")).update(player=None)
    seasonless.exclude(Exists(Card.objects.filter(player=OuterRef("pk")))).delete()
    for model in (ExternalId, Alias):
        model.objects.filter(source=upload).exclude(player__source=upload).delete()
    return unlinked
