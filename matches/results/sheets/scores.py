"""Scores as people type them, and as spreadsheets spoil them: 3-1 becomes 1 March, or 3 January."""

import re
from collections.abc import Sequence

from accounts.guests import name_key
from matches.results.scorecards import dashed
from matches.results.sheets.dates import from_serial
from matches.results.sheets.months import month_named
from matches.results.sheets.report import SCORE_ORDERS, Ambiguous, Choice, Question
from rules.errors import Refusal

Pair = tuple[int, int]

_PAIR = re.compile(r"(\d{1,3})(?: ?(?:[-‐‑‒–—−:/x.,]|--|to) ?| )(\d{1,3})(?::00(?: am)?)?")
_VERDICT = re.compile(r"(?<![a-z])(?:(w|won|wins?|beat)|l|lost|loss|loses)(?![a-z])")
_REMARK = re.compile(r"[(\[]?(?<![a-z])(?:in |after )?(?:(?<= )\d)?(?:ot|overtime|sweep)\b[)\]]?|[*!]")


def whole_number(text: str) -> int | None:
    found = re.fullmatch(r"['+]?(\d{1,3})(?:[.,]0+)?(?:[eE]\+?0+)?", text)
    return int(found[1]) if found else None


def verdict(text: str) -> bool | None:
    """Whether a W or an L says that the first GM won."""
    found = _VERDICT.search(text.casefold())
    return bool(found[1]) if found else None


def facing(pair: Pair, won: bool | None) -> Pair:
    """People write “lost 3-1”, with the winner's figure first."""
    return pair if won is None else (max(pair), min(pair)) if won else (min(pair), max(pair))


def read_score(text: str) -> Pair:
    bare = _VERDICT.sub("", _REMARK.sub("", text.casefold())).strip(" ()[]'’,:=\"")
    if found := _PAIR.fullmatch(bare):
        return facing((int(found[1]), int(found[2])), verdict(text))
    raise Refusal(f"“{text[:40]}” is not a score. Write it like 3-1." if text else "It has no score.")


def read_named_score(text: str, names: Sequence[str]) -> Pair | None:
    """“Tom 3-1”, “3-1 to Tom” or “Tom 3, Zoe 1”, from the first GM's side. None if it is not like these."""
    rest, found = name_key(text[:200]), []
    for seat in sorted((0, 1), key=lambda seat: -len(names[seat])):
        if named := re.search(rf"(?<!\w){re.escape(name_key(names[seat]))}(?!\w)", rest):
            found.append((named.start(), seat))
            rest = rest[: named.start()] + " " * len(named[0]) + rest[named.end() :]
    plain = re.sub(r"\b(to|for|by)\b|[(),]", " ", _VERDICT.sub("", _REMARK.sub("", rest)))
    figures = re.fullmatch(r"\W*(\d{1,3})\W+(\d{1,3})\W*", plain)
    if not (found and figures):
        return None
    pair, (start, seat), won = (int(figures[1]), int(figures[2])), min(found), verdict(rest)
    if won is None and len(found) == 1:
        if pair[0] < pair[1] and start < rest.index(figures[1]):
            raise Refusal(f"“{text[:40]}” does not say whether {names[seat]} won or lost.")
        won = True
    pair = facing(pair, won)
    return pair[::-1] if seat else pair


def read_score_cell(text: str, order: str) -> Pair:
    was = _before_it_was_a_date(text.casefold())
    if was is None:
        return read_score(text)
    if order:
        return was[order]
    choices = [
        Choice(one, f"{dashed(was[one])}: my spreadsheet puts the {one.split('-')[0]} first") for one in SCORE_ORDERS
    ]
    raise Ambiguous(
        Question("score_order", f"A spreadsheet has turned a score into “{text}”. What was typed?", choices)
    )


def _before_it_was_a_date(text: str) -> dict[str, Pair] | None:
    if found := re.fullmatch(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{2}|\d{4})(?: 0?0:00(?::00)?)?", text):
        # Figures are saved in the order in which they were typed. 3-0 has no day, and becomes March 2000.
        pair = int(found[1]), int(found[2])
        return dict.fromkeys(SCORE_ORDERS, (max(pair), 0) if found[3] in ("00", "2000") else pair)
    month_and_day = _month_and_day(text)
    if month_and_day is None:
        return None
    month, day = month_and_day
    return {"month-day": (month, day), "day-month": (day, month) if day else (month, 0)}


def _month_and_day(text: str) -> Pair | None:
    iso = re.fullmatch(r"(\d{4})[-/](\d\d)[-/](\d\d)(?:[ t]00:00(?::00)?)?", str(from_serial(text) or text))
    if iso:
        return int(iso[2]), 0 if iso[1] == "2000" else int(iso[3])
    words = re.findall(r"[^\W\d]+|\d{1,4}", text[:40])
    months = [month for word in words if (month := month_named(word))]
    days = [int(word) for word in words if word.isdecimal()]
    if len(months) != 1 or not days or len(words) > 3:
        return None
    return months[0], 0 if days[-1] in (0, 2000) else days[0]
