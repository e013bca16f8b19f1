"""The three starter sets, which come in through the importer like any other card sheet."""

from importlib.resources import files

from cards.models import CardSet
from cards.sheets.importing import import_sheet
from cards.sheets.options import Options


def load_starter_sets() -> None:
    content = (files("cards") / "data/starter-sets.csv").read_bytes()
    report = import_sheet(content, "starter-sets.csv", Options())
    assert not report.refusal, report.refusal
    CardSet.objects.filter(pk__in=report.sets).update(complete=True)
