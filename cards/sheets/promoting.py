"""A GM's season lines, with their players and aliases, imported again into the shared catalogue."""

from collections import defaultdict

from django.db.models import Q

from accounts.models import GM
from cards.models import Alias, AlsoBrought, ExternalId, Import, Replaced, SeasonLine
from cards.sheets.importing import save_sheet
from cards.sheets.meaning.sheet import LOCAL, Figures, LineRow, Person, Reading, Sheet
from cards.sheets.options import SEASON_SHEET, Options
from cards.sheets.report import Report
from rules.errors import Refusal


def promote_import(*, upload: Import, gm: GM) -> Report:
    """Makes a shared import, which is linked and undone like any other. The GM's own rows stay as they are."""
    if not gm.is_staff:
        raise Refusal("Only staff import into the shared catalogue.")
    if upload.serves is None or upload.status != Import.Status.DONE:
        raise Refusal("Only a GM's own import that is done can be promoted.")
    sheet = _sheet_of(upload)
    if not sheet.lines:
        raise Refusal("It brought no season lines. A GM shares a set by publishing it.")
    source = Import(by=gm, shared=True, filename=f"{upload.filename}, from {upload.by}"[:255])
    return save_sheet(sheet, Options(), source)


def _sheet_of(upload: Import) -> Sheet:
    repeated = AlsoBrought.objects.filter(table="seasonline", source=upload).values("row")
    changed_since = Replaced.objects.filter(table="seasonline", earlier=upload.pk).values("row")
    brought = Q(source=upload) | Q(pk__in=repeated) | Q(pk__in=changed_since)
    lines = SeasonLine.objects.filter(brought, owner=upload.serves)
    known = ExternalId.objects.serving(upload.serves).filter(scheme__in=("bbref", "nba")).order_by("-scheme")
    ids = {player: (scheme, value) for player, scheme, value in known.values_list("player", "scheme", "value")}
    aliases = defaultdict(list)
    for player, name in Alias.objects.filter(owner=upload.serves).values_list("player", "name"):
        aliases[player].append(name)
    sheet = Sheet(Reading(kind=SEASON_SHEET))
    for row, line in enumerate(lines.select_related("player").iterator(2000), start=1):
        # Without a real id, a local one still keeps two namesakes apart.
        person = Person(line.player.name, ids.get(line.player_id, (LOCAL, str(line.player_id))))
        figures = Figures._make(getattr(line, name) for name in Figures._fields)
        sheet.lines.append(LineRow(row, person, line.year, line.league, line.teams, figures, line.player.born))
        sheet.aliases[person] = aliases[line.player_id]
    return sheet
