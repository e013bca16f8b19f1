"""Short ways to put things into the catalogue, and to get them back."""

import textwrap
from decimal import Decimal

from accounts.models import Takedown
from cards.models import Card, CardSet
from cards.sheets.importing import import_sheet
from cards.sheets.options import Options
from decks.editing import create_deck
from decks.models import Deck
from decks.plans import plan_of
from jobs.running import due_jobs, run_job
from tests.support.data import CHECKLISTS, real_data

# Enough to make a typed-in card playable.
FIGURES = {"games": 70, "ppg": Decimal("9.0")} | dict.fromkeys(("apg", "rpg", "spg", "bpg"), Decimal("1.0"))


def sheet(text, **options):
    return import_sheet(textwrap.dedent(text).strip().encode(), "sheet.csv", Options(**options))


def import_real(name, **options):
    report = import_sheet(real_data(name).read_bytes(), name, Options(**options))
    assert report.saved, report.refusal
    return report


def import_everything():
    reports = {"seasons": import_real("seasons.csv")}
    return reports | {name: import_real(path, set=name) for name, path in CHECKLISTS.items()}


def card(name, set_name):
    return Card.objects.with_faces().get(name=name, set__name=set_name)


def set_named(name):
    return CardSet.objects.get(name=name, owner=None)


def starter(name="Class of 2004"):
    return Deck.objects.starters().get(name=name)


def copy_of_starter(gm, name="Class of 2004", **options):
    plan = plan_of(starter(name))
    plan.name = f"{gm}'s {name}"
    return create_deck(owner=gm, plan=plan, **options)


def run_jobs():
    """Does a worker's part, in this process."""
    while job := due_jobs().order_by("priority", "id").first():
        run_job(job.pk)


def unpublished(deck):
    Takedown.objects.create(kind="deck", subject_id=deck.pk, title=deck.name, owner=deck.owner, reason="It is rude.")
    return deck
