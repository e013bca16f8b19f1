"""A GM's data as a ZIP archive. It is sent as it is made, so a long career takes no more memory than a short one."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import GM
from cardcourt.personal.relations import RELATIONS, Rows
from cards.exports.sheets import card_rows
from cards.models import Card, CardSet, Ruleset
from cards.pickup.models import PickupSet
from cards.pickup.sheets import rows_of
from cards.rulesets.store import rules_of
from cards.sheets.writer import write_table
from decks.hexhoops.teams import book_of
from decks.lists import write_list
from decks.plans import plan_of
from matches.batching import batches
from matches.history.exports import HEADER, history_rows
from matches.models import Series
from matches.replays.export import export as replay_of
from rules.hexhoops.game import HEX_HOOPS

Entries = Iterator[tuple[str, bytes]]

README = """\
Your data from Card Court. A number in a file's name is that thing's id on the site.

account.json     Your name, address and dates
decks/           Each deck as a list, which any Card Court site reads back; its earlier versions; a team's Playbook
collection.csv   The cards that you own
sets/            Your own sets, as card sheets that import again
pickup-sets/     Likewise for PICKUP
rulesets/        Your house rules
results.csv      Every Series of yours that has a winner
replays/         Those Series move by move, without the undrawn cards of an opponent's private deck
data/            The rest: guests, leagues, challenges, ratings, studies, imported statistics, your inbox

Whatever you have none of is left out.
"""


class _Outbox(io.RawIOBase):
    """Holds what the archive has written until it is sent."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def take(self) -> bytes:
        held, self._held = self._held, bytearray()
        return bytes(held)


def export_name(gm: GM) -> str:
    return f"card-court-{gm.slug}-{timezone.localdate()}.zip"


def export_data(*, gm: GM) -> Iterator[bytes]:
    outbox = _Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for part in (_account, _decks, _cards, _series, _the_rest):
            for name, content in part(gm):
                archive.writestr(name, content)
                yield outbox.take()
    yield outbox.take()


def _account(gm: GM) -> Entries:
    fields = ("username", "first_name", "last_name", "email", "unconfirmed_email", "date_joined", "last_login")
    yield "README.txt", README.encode()
    yield "account.json", _json({"name": gm.name, "slug": gm.slug} | {one: getattr(gm.user, one) for one in fields})


def _decks(gm: GM) -> Entries:
    for deck in gm.decks.iterator():
        stem = f"decks/{_stem(deck)}"
        yield f"{stem}.txt", write_list(plan_of(deck)).encode()
        yield f"{stem}.versions.json", _json(list(deck.versions.values("number", "summary", "snapshot", "created")))
        if deck.game == HEX_HOOPS.key:
            yield f"{stem}.playbook.json", _json(book_of(deck))


def _cards(gm: GM) -> Entries:
    owned = Card.objects.visible_to(gm).filter(owners__gm=gm)
    if owned.exists():
        yield "collection.csv", _card_sheet(owned)
    for card_set in CardSet.objects.filter(owner=gm):
        yield f"sets/{_stem(card_set)}.csv", _card_sheet(card_set.cards.all())
    for pickup_set in PickupSet.objects.filter(owner=gm):
        yield f"pickup-sets/{_stem(pickup_set)}.csv", write_table(rows_of(pickup_set.deck()), "csv")
    for ruleset in Ruleset.objects.filter(owner=gm):
        yield f"rulesets/{_stem(ruleset)}.json", _json(rules_of(ruleset))


def _series(gm: GM) -> Entries:
    ended = Series.objects.visible_to(gm).of(gm).exclude(winner=None).order_by("played_on", "pk")
    if ids := list(ended.values_list("pk", flat=True)):
        yield "results.csv", write_table(_results(gm, ids), "csv")
    for series in ended.exclude(seed=None).with_seats().select_related("log").iterator(20):
        yield f"replays/{series.pk}.json", msgspec.json.encode(replay_of(series, gm))


def _results(gm: GM, ids: list[int]) -> Iterator[tuple[Any, ...]]:
    """In batches, since one sheet of the history has a limit and this must have none."""
    yield HEADER
    for batch in batches(ids):
        _header, *rows = history_rows(Series.objects.filter(pk__in=batch), gm, first=[gm.pk])
        yield from rows


def _the_rest(gm: GM) -> Entries:
    for relation in RELATIONS:
        if isinstance(wanted := relation.export, Rows):
            rows: Iterable[dict[str, Any]] = relation.rows_of(gm).order_by("pk").values(*wanted.fields.split())
            if named := [{field.replace("__", "_"): value for field, value in row.items()} for row in rows]:
                yield f"data/{wanted.name}.json", _json(named)


def _card_sheet(cards: QuerySet[Card]) -> bytes:
    return write_table(card_rows(cards.order_by("set__year", "set", "face__order", "pk")), "csv")


def _stem(thing: Any) -> str:
    return f"{thing.pk}-{slugify(thing.name)[:60]}".rstrip("-")


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))
