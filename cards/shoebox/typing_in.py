"""One card as it is typed from its back: what is on record, what the figures come to, and what looks wrong."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db import transaction

from accounts.models import GM
from cards.careers import Career, careers_of
from cards.collection.owning import own
from cards.faces import resolve
from cards.models import Card, CardFace, CardSet, Player
from cards.models.base import CAREER, LINE_FIELDS
from cards.sheets.meaning.figures import MOST_A_GAME, MOST_GAMES, MOST_IN_A_CAREER
from cards.sheets.meaning.numbers import GROUPED, to_number
from cards.sheets.meaning.roles import AVERAGE_OF
from cards.sheets.report import label_of
from cards.shoebox.adding import identify, save_card
from cards.teams import TeamDirectory
from rules.errors import Refusal
from rules.figures import ratio, rounded

# Few seasons have ever gone beyond these.
SELDOM_ABOVE = {"games": 85, "ppg": 38, "apg": 14, "rpg": 20, "spg": 3.5, "bpg": 5, "tier_ppg": 38}


class Unlikely(Refusal):
    """Possible, but more probably a slip. Saying that one is sure saves it."""


@dataclass
class Typed:
    name: str
    number: str = ""
    team: str = ""
    rookie: bool = False
    player: int | str | None = None
    totals: bool = False  # the five stats are season totals, but for any with a decimal point
    sure: bool = False
    figures: dict[str, str] = field(default_factory=dict)  # by a Card's field names


def faces_on_record(card_set: CardSet, players: list[Player]) -> list[CardFace]:
    """What a card of each would play with in this set, given no figures of its own."""
    careers = careers_of([player.pk for player in players], card_set.owner_id, card_set.league)
    teams = TeamDirectory()
    return [resolve(Card(set=card_set, player=one), careers.get(one.pk, Career()), teams) for one in players]


@transaction.atomic
def type_in(*, gm: GM, card_set: CardSet, typed: Typed, card: Card | None = None) -> Card:
    if not card_set.editable_by(gm):
        raise Refusal("Only its owner changes a set.")
    figures, is_new = _figures(typed), card is None
    card = card or Card(set=card_set)
    identify(card, name=typed.name, number=typed.number, team=typed.team, rookie=typed.rookie, player=typed.player)
    assert card.player is not None
    [record] = faces_on_record(card_set, [card.player])
    figures = _beyond_the_record(figures, record)
    if not typed.sure and (doubts := _doubts(figures, record, typed)):
        raise Unlikely(" ".join(doubts))
    if figures["ppg"] is None:
        figures["back_year"] = None
    save_card(card, figures)
    if is_new:
        own(gm=gm, cards=[card.pk])
    return Card.objects.with_faces().get(pk=card.pk)


def _figures(typed: Typed) -> dict[str, Any]:
    def number(name: str, most: int, *, whole: bool = False) -> Any:
        text = typed.figures.get(name, "").strip().removesuffix("%")
        try:
            value = to_number(text, whole=whole)
        except ValueError:
            raise Refusal(f"“{text[:20]}” is not a number, for {label_of(name)}.") from None
        if value is not None and (value > most or (whole and value % 1)):
            hint = " If the back shows totals, choose Totals." if name in MOST_A_GAME and not whole else ""
            raise Refusal(f"{text} {label_of(name)} is not possible.{hint}")
        return value if value is None or not whole else int(value)

    games = number("games", MOST_GAMES, whole=True)
    figures = {"games": games} | {name: number(name, MOST_IN_A_CAREER, whole=True) for name in CAREER.values()}
    for stat, name in (*AVERAGE_OF.items(), ("", "tier_ppg")):
        text, most = typed.figures.get(name, "").strip(), MOST_A_GAME.get(name, MOST_A_GAME["ppg"])
        if stat and typed.totals and (text.isdecimal() or GROUPED.fullmatch(text)):
            if not games:
                raise Refusal("Totals need the games played.")
            figures[name] = ratio(number(name, MOST_IN_A_CAREER, whole=True), games, 1)
            if figures[name] > most:
                raise Refusal(f"{text} {stat} in {games} games is {figures[name]} a game, which is not possible.")
        else:
            figures[name] = (average := number(name, most)) and rounded(average, 1)
    # A keypad makes 796 quicker than .796.
    share = number("ft_pct", 1000)
    figures["ft_pct"] = share and rounded(share / (1000 if share > 100 else 100 if share > 1 else 1), 3)
    return figures


def _beyond_the_record(figures: dict[str, Any], record: CardFace) -> dict[str, Any]:
    """A season that only repeats the record is not kept, so that the card follows a later correction.

    Career totals are always kept: the record's sum lasts only while every season of it does.
    """
    differing = {name for name in LINE_FIELDS if figures[name] not in (None, getattr(record, name))}
    averages = AVERAGE_OF.values()
    another_back = not differing.isdisjoint(averages) and all(figures[name] is not None for name in averages)
    if not differing:
        figures = figures | dict.fromkeys(LINE_FIELDS)
    elif record.back_year and not another_back:
        blanks = [name for name in LINE_FIELDS if figures[name] is None]
        figures = figures | {name: getattr(record, name) for name in ("back_year", *blanks)}
    return figures | ({"tier_ppg": None} if figures["tier_ppg"] == record.tier_ppg and not record.provisional else {})


def _doubts(figures: dict[str, Any], record: CardFace, typed: Typed) -> list[str]:
    high = (name for name, most in SELDOM_ABOVE.items() if (figures[name] or 0) > most)
    doubts = [f"{figures[name]} {label_of(name)} would be among the highest ever." for name in high]
    for stat, name in AVERAGE_OF.items():
        average, career, known = figures[name], figures[f"career_{stat}"], getattr(record, name)
        if None not in (average, career) and career < (average - Decimal("0.05")) * (figures["games"] or 1):
            doubts.append(f"{career:,} career {stat} are fewer than in this one season.")
        if None not in (average, known) and abs(average - known) > max(1, known / 4):
            doubts.append(f"The record has {known} {label_of(name)} for {record.back_season}, not {average}.")
    missing = [name.upper() for name in AVERAGE_OF.values() if figures[name] is None]
    has_own = len(missing) < len(AVERAGE_OF)
    if missing and (has_own or (record.unplayable and not typed.rookie)):
        doubts.append(f"Without {', '.join(missing)} the card cannot be played. Type 0 where the back shows none.")
    return doubts
