"""From a sheet's rows to scorecards. Nothing here touches the database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from accounts.guests import check_name, name_key
from matches.games import HOSTED, hosted
from matches.results.scorecards import GameScore, Scorecard, checked
from matches.results.sheets.columns import Sheet
from matches.results.sheets.dates import DateReader
from matches.results.sheets.report import Ambiguous, Note, Options, Report
from matches.results.sheets.scores import Pair, facing, read_score_cell, verdict
from rules.errors import Refusal

Record = dict[str, str]
_NOTHING = {"-", "–", "—", "n/a", "#n/a", "null", "?"}
_ESSENTIALS = ("date", "gm", "opponent", "score", "wins_0", "wins_1")


@dataclass(frozen=True)
class Row:
    number: int
    where: str  # its worksheet, where the file has several
    names: tuple[str, str]
    card: Scorecard


def read_rows(sheet: Sheet, where: str, options: Options, report: Report, me: str) -> list[Row]:
    """`me` is the first GM of a sheet that has no column for one."""
    if "gm" not in sheet.places and not me:
        raise Refusal("No column is headed GM. Add one, or say whose results these are with --as.")
    records = [(number, _blanked(record)) for number, record in sheet.records()]
    dates, rows = DateReader((record["date"] for _, record in records), options.date_order), []
    for number, record in records:
        if why := _why_ignored(record):
            report.ignored.append(Note(number, where + why))
            continue
        try:
            rows.append(Row(number, where, *_read({"gm": me} | record, dates, options, report, number)))
        except Ambiguous:
            continue
        except Refusal as refusal:
            report.problems.append(Note(number, f"{where}{refusal}"))
    return rows


def _blanked(record: Record) -> Record:
    return {name: "" if cell.casefold() in _NOTHING else cell for name, cell in record.items()}


def _why_ignored(record: Record) -> str:
    given = [record[name] for name in _ESSENTIALS if record.get(name)]
    if len(given) < 2 or (re.match(r"(?i)(grand |sub)?(total|sum)s?\b", given[0]) and not record["opponent"]):
        return "It is not a result."
    if record.get("kind", "").casefold() in ("played", "simulated", "exhibition") and "ending" in record:
        return "It was played on a Card Court site, and not at a table."
    return ""


def _read(
    record: Record, dates: DateReader, options: Options, report: Report, number: int
) -> tuple[tuple[str, str], Scorecard]:
    for name, what in (("gm", "GM"), ("opponent", "opponent")):
        if not record[name]:
            raise Refusal(f"It names no {what}.")
    names = check_name(record["gm"]), check_name(record["opponent"])
    game = _game(record.get("game", ""), options.game)
    # Both are tried before either is given up on, so that a file's questions are all asked together.
    with _asking(report, number) as date_asked:
        played_on = dates.read(record["date"])
    with _asking(report, number) as score_asked:
        score = facing(_score(record, game, options), _first_gm_won(record, names))
        cells = [cell for name, cell in sorted(record.items()) if name.startswith("game_") and cell]
        games = tuple(GameScore(read_score_cell(cell, options.score_order)) for cell in cells)
    for asked in (*date_asked, *score_asked):
        raise asked
    decks = record.get("deck_0", ""), record.get("deck_1", "")
    return names, checked(
        Scorecard(game, played_on, score, record.get("format", ""), decks, games, record.get("note", ""))
    )


@contextmanager
def _asking(report: Report, row: int) -> Iterator[list[Ambiguous]]:
    """Puts a question in the report, once for the whole file."""
    asked: list[Ambiguous] = []
    try:
        yield asked
    except Ambiguous as ambiguous:
        asked.append(ambiguous)
        if all(question.option != ambiguous.question.option for question in report.questions):
            report.questions.append(replace(ambiguous.question, row=row))


def _game(cell: str, default: str) -> str:
    """A column headed Game may just number the rows."""
    if not cell.strip("#0123456789. "):
        return default
    named = (key for key, game in HOSTED.items() if cell.casefold() in (key, game.rules.name.casefold()))
    return next(named, "") or hosted(cell).rules.key


def _score(record: Record, game: str, options: Options) -> Pair:
    by_points = hosted(game).scoring.wins == 1 and record.get("points_0") and record.get("points_1")
    cells = [record.get(f"{'points' if by_points else 'wins'}_{seat}", "") for seat in (0, 1)]
    if record.get("score") or not any(cells):
        return read_score_cell(record.get("score", ""), options.score_order)
    one, other = (re.fullmatch(r"(\d{1,3})(?:[.,]0+)?", cell) for cell in cells)
    if not (one and other):
        raise Refusal(f"“{cells[0][:20]}” and “{cells[1][:20]}” are not a score: each must be a whole number.")
    return int(one[1]), int(other[1])


def _first_gm_won(record: Record, names: tuple[str, str]) -> bool | None:
    winner = name_key(record.get("winner", ""))
    if not winner:
        return verdict(record.get("result", ""))
    if winner not in map(name_key, names):
        raise Refusal(f"Its winner, “{record['winner'][:40]}”, is neither {names[0]} nor {names[1]}.")
    return winner == name_key(names[0])
