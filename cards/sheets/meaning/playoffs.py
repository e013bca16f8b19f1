"""A Playoffs column of yes and no: it marks either playoff figures, or the teams that qualified."""

from collections import defaultdict

from cards.sheets.meaning.layout import Layout
from cards.sheets.meaning.numbers import BLANKS, number_or_none
from cards.sheets.meaning.sheet import Question, Sheet

YES = {"y", "yes", "true", "t", "1", "1.0", "x", "✓", "✔", "playoffs", "playoff", "postseason"}
_NO = {"n", "no", "false", "f", "0", "0.0", "regular", "regular season", *BLANKS}
_MOST_PLAYOFF_GAMES = 28
_WHOSE_SEASON = ("player", "first_name", "last_name", "season", "year", "team")


def settle_playoff_column(layout: Layout, sheet: Sheet) -> None:
    """Leaves the column its role only if it marks playoff figures."""
    column = next((column for column in layout.columns if column.role == "playoffs"), None)
    if column is None or column.told:
        return
    written = {text.lower() for text in layout.values("playoffs")}
    if not written & YES or not written <= YES | _NO:
        column.role = ""
        return
    games: dict[bool, list[int]] = {True: [], False: []}
    flags = defaultdict(set)
    for _, cells in layout.records():
        flag = cells["playoffs"].lower() in YES
        games[flag].append(int(number_or_none(cells.get("games", "")) or 0))
        flags[tuple(map(cells.get, _WHOSE_SEASON))].add(flag)
    paired = any(len(both) > 1 for both in flags.values())
    too_long = sum(played > _MOST_PLAYOFF_GAMES for played in games[True])
    if not too_long and (paired or max(games[False], default=0) > _MOST_PLAYOFF_GAMES):
        otherwise = "If it only says that the team qualified, ignore that column."
        sheet.note(f"The rows marked under {column.header} are passed over as playoff figures. {otherwise}")
    elif too_long * 2 > len(games[True]) and not paired:
        column.role = ""
        sheet.note(f"{column.header} is taken to say that the team qualified: its rows have whole seasons' games.")
    else:
        either = f"{column.header} could mark playoff figures, or only the teams that qualified."
        raise Question("columns", f"{either} Give it the role “playoffs” to pass those rows over, or ignore it.")
