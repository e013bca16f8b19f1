"""From a sheet's rows to scorecards. Nothing here touches the database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from rapidfuzz import fuzz

from accounts.guests import check_name, name_key
from cards.names import name_key as plain_key
from matches.games import HOSTED, hosted
from matches.results.scorecards import GameScore, Scorecard, checked, dashed
from matches.results.sheets.columns import Record, Sheet
from matches.results.sheets.dates import DateReader
from matches.results.sheets.report import Ambiguous, Choice, Note, Options, Question, Report, place_of
from matches.results.sheets.scores import Pair, facing, read_named_score, read_score_cell, verdict, whole_number
from rules.errors import Refusal

_ESSENTIALS = ("date", "gm", "opponent", "score", "wins_0", "wins_1")
_TOTAL = re.compile(r"(?i)(grand |sub)?(total|sum|overall|average)s?\b")


@dataclass(frozen=True)
class Row:
    number: int
    sheet: str
    names: tuple[str, str]
    card: Scorecard
    cells: Record
    unknown_format: str

    def note(self, message: str) -> Note:
        return Note(self.number, message, self.sheet, self.cells)


class RowReader:
    """`me` is the first GM of a sheet that has no column for one."""

    def __init__(self, sheet: Sheet, options: Options, report: Report, me: str) -> None:
        self.sheet, self.options, self.report, self.me = sheet, options, report, me

    def rows(self) -> Iterator[Row]:
        records = dict(self._records())
        dates = DateReader({number: record["date"] for number, record in records.items()}, self.options)
        for number, record in records.items():
            try:
                yield self._read(number, record, dates)
            except Ambiguous:
                continue
            except Refusal as refusal:
                self.report.problems.append(Note(number, str(refusal), self.sheet.name, _mendable(record)))

    def _records(self) -> Iterator[tuple[int, Record]]:
        above: Record = {}
        for number, typed in self.sheet.records():
            if "gm" not in typed and not self.me:
                raise Refusal("No column is headed GM. Add one, or say whose results these are with --as.")
            mended = self.options.mended.get(place_of(self.sheet.name, number), {})
            record = typed | _mendable(mended)
            continues = bool(above.get("date")) and not record["date"] and self._has_a_result(record)
            if not continues and (why := self._why_ignored(record)):
                self.report.ignored.append(Note(number, why, self.sheet.name))
                continue
            if continues and not self.options.blank_dates:
                self.report.ask(_about_a_blank(above["date"]), number, self.sheet.name)
                continue
            if continues and self.options.blank_dates == "above":
                record |= {name: record[name] or above[name] for name in ("date", "gm", "opponent") if name in record}
            above = record if record["date"] else above
            yield number, {"gm": self.me} | record

    def _has_a_result(self, record: Record) -> bool:
        """Without a date or names, only a possible score tells a Series from a line of totals."""
        if record["opponent"] and not self.sheet.gms:
            return bool(record.get("score") or record.get("wins_0"))
        with suppress(Refusal, Ambiguous):
            game = _game(record.get("game", ""), self.options.game)
            return not _TOTAL.match(record.get("gm", "")) and self._pair(record, game) in hosted(game).scoring.scores
        return False

    def _why_ignored(self, record: Record) -> str:
        typed = [name for name in _ESSENTIALS if not (self.sheet.gms and name in ("gm", "opponent"))]
        given = [record[name] for name in typed if record.get(name)]
        if len(given) < 2 or _TOTAL.match(record["date"]) or (_TOTAL.match(given[0]) and not record["opponent"]):
            return "It is not a result."
        if record.get("kind", "").casefold() in ("played", "simulated", "exhibition") and "ending" in record:
            return "It was played on a Card Court site, and not at a table."
        if (status := record.get("status", "").casefold()) in ("disputed", "unconfirmed"):
            return f"It is {status}, and does not count."
        return ""

    def _read(self, number: int, record: Record, dates: DateReader) -> Row:
        if len(self.sheet.gms) > 2 and not record["gm"]:
            raise Refusal("It needs a figure under two of the names, and no more.")
        for name, what in (("gm", "GM"), ("opponent", "opponent")):
            if not record[name]:
                raise Refusal(f"It names no {what}.")
        names = check_name(record["gm"]), check_name(record["opponent"])
        game = _game(record.get("game", ""), self.options.game)
        # Both are tried before either is given up on, so that a file's questions are all asked together.
        with self._asking(number) as date_asked:
            played_on = dates.read(number)
        with self._asking(number) as score_asked:
            score = self._score(record, game, names)
            cells = [cell for name, cell in sorted(record.items()) if name.startswith("game_") and cell]
            games = tuple(GameScore(read_score_cell(cell, self.options.score_order)) for cell in cells)
        for asked in (*date_asked, *score_asked):
            raise asked
        typed, note = record.get("format", "")[:40], record.get("note", "")
        deck_format = _format(game, typed)
        unknown = "" if deck_format else typed
        note = f"{note}\nFormat: {unknown}" if unknown else note
        decks = record.get("deck_0", ""), record.get("deck_1", "")
        card = checked(Scorecard(game, played_on, score, deck_format, decks, games, note))
        return Row(number, self.sheet.name, names, card, _mendable(record), unknown)

    @contextmanager
    def _asking(self, number: int) -> Iterator[list[Ambiguous]]:
        asked: list[Ambiguous] = []
        try:
            yield asked
        except Ambiguous as ambiguous:
            asked.append(ambiguous)
            self.report.ask(ambiguous.question, number, self.sheet.name)

    def _score(self, record: Record, game: str, names: tuple[str, str]) -> Pair:
        """A bare 3-1 takes its side from the winner. Figures that have their own must agree with it."""
        cell, won = record.get("score", ""), _first_gm_won(record, names)
        named = read_named_score(cell, names)
        pair = named or self._pair(record, game)
        if facing(pair, won) != pair and (named or not cell or verdict(cell) is not None):
            winner = names[0] if won else names[1]
            raise Refusal(f"Its score is {names[0]} {dashed(pair)} {names[1]}, yet it says that {winner} won.")
        return facing(pair, won)

    def _pair(self, record: Record, game: str) -> Pair:
        by_points = hosted(game).scoring.wins == 1 and record.get("points_0") and record.get("points_1")
        cells = [record.get(f"{'points' if by_points else 'wins'}_{seat}", "") for seat in (0, 1)]
        if record.get("score") or not any(cells):
            return read_score_cell(record.get("score", ""), self.options.score_order)
        one, other = map(whole_number, cells)
        if one is None or other is None:
            raise Refusal(f"“{cells[0][:20]}” and “{cells[1][:20]}” are not a score: each must be a whole number.")
        return one, other


def _mendable(record: Record) -> Record:
    return {name: record[name][:200] for name in (*_ESSENTIALS, "winner") if name in record}


def _about_a_blank(above: str) -> Question:
    choices = [
        Choice("above", "Yes: a blank date, and any blank name beside it, is the one above"),
        Choice("missing", "No: its date is missing"),
    ]
    return Question("blank_dates", f"It has no date. Was it played on “{above[:40]}”, like the row above?", choices)


def _game(cell: str, default: str) -> str:
    """A column headed Game may just number the rows."""
    if re.fullmatch(r"(?i)(game|g|no)?[#\d. ]*", cell):
        return default
    named = (key for key, game in HOSTED.items() if plain_key(cell) in (key, plain_key(game.rules.name)))
    return next(named, "") or hosted(cell).rules.key


def _format(game: str, typed: str) -> str:
    """“Tiered” and “tier-mode” are Tier Mode. Nothing, if it is none of the game's formats."""
    wanted = plain_key(typed)
    found = [
        key
        for key, label in hosted(game).formats.items()
        if re.fullmatch(rf"{key}(s|ed)?( ?(mode|format|decks?))?", wanted) or fuzz.ratio(wanted, plain_key(label)) > 88
    ]
    return found[0] if len(found) == 1 else ""


def _first_gm_won(record: Record, names: tuple[str, str]) -> bool | None:
    keys = [name_key(name) for name in names]
    winner, result = record.get("winner", ""), record.get("result", "")
    if name_key(winner or result) in keys:
        return name_key(winner or result) == keys[0]
    if winner:
        raise Refusal(f"Its winner, “{winner[:40]}”, is neither {names[0]} nor {names[1]}.")
    # “Tom won” is not the first GM's win.
    said = verdict(result)
    return not said if said is not None and name_key(result).startswith(f"{keys[1]} ") else said
