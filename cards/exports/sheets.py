from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpResponse

from cards.models import Card, ExternalId
from cards.models.base import CAREER, LINE_FIELDS
from cards.seasons import season_name
from cards.sheets.writer import download
from rules.errors import Refusal

MOST_CARDS = 100_000
TEMPLATE = [
    "Set", "Number", "Player", "Team", "Rookie", "Back season", "G", "PPG", "APG", "RPG", "SPG", "BPG", "FT%",
    "Career PTS", "Career AST", "Career REB", "Career STL", "Career BLK", "Year PPG",
]  # fmt: skip
HEADER = [*TEMPLATE, "League", "Player ID", "Card Court ID"]


def card_download(cards: QuerySet[Card], file_type: str, name: str) -> HttpResponse:
    if cards.count() > MOST_CARDS:
        raise Refusal(f"An export holds up to {MOST_CARDS:,} cards. Narrow the search.")
    return download(card_rows(cards), file_type, name)


def template_download(file_type: str) -> HttpResponse:
    return download([TEMPLATE], file_type, "card-sheet")


def card_rows(cards: QuerySet[Card]) -> Iterator[list[object]]:
    """Each card with the figures that it plays with, whether they are its own or on record."""
    known = ExternalId.objects.filter(owner=None, scheme__in=("bbref", "nba")).order_by("-scheme")
    ids = {
        player: value if scheme == "bbref" else f"nba{value}"
        for player, scheme, value in known.values_list("player", "scheme", "value")
    }
    yield list(HEADER)
    for card in cards.select_related("set", "team", "face").iterator(2000):
        face, league = card.face, card.set.league
        yield [
            card.set.name,
            card.number,
            card.name,
            card.team and card.team.name,
            "yes" if card.rookie else "",
            face.back_year and season_name(face.back_year, league),
            *(getattr(face, field) for field in (*LINE_FIELDS, *CAREER.values())),
            None if face.provisional else face.tier_ppg,
            league,
            ids.get(card.player_id),
            card.pk,
        ]
