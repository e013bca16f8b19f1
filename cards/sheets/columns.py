"""Finding the header, and what each column holds."""

import re
from typing import TYPE_CHECKING

from rules.errors import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

ROWS_SEARCHED_FOR_A_HEADER = 20

# Each role, and the headers that name it. Case, spaces and underscores do not count.
_ROLES = {
    "player": "player name playername athlete",
    "player_id": "playerid playeradditional",
    "season": "season backseason",
    "league": "league lg",
    "team": "team teams tm teamabbreviation",
    "set": "set",
    "number": "number # card# cardnumber cardno no",
    "rookie": "rookie rc",
    "games": "g gp games",
    "points": "pts points",
    "assists": "ast assists",
    "rebounds": "trb reb rebounds",
    "steals": "stl steals",
    "blocks": "blk blocks",
    "ppg": "ppg pts/g",
    "apg": "apg",
    "rpg": "rpg",
    "spg": "spg",
    "bpg": "bpg",
    "ft_pct": "ft% ftpct",
    "ft": "ft ftm",
    "fta": "fta",
    "minutes": "mp min",
    "career_points": "careerpts careerpoints",
    "career_assists": "careerast careerassists",
    "career_rebounds": "careerreb careerrebounds",
    "career_steals": "careerstl careersteals",
    "career_blocks": "careerblk careerblocks",
    "year_games": "yearg",
    "year_ppg": "yearppg tierppg",
    "year_apg": "yearapg",
    "year_rpg": "yearrpg",
    "year_spg": "yearspg",
    "year_bpg": "yearbpg",
    "year_ft_pct": "yearft%",
}
_BY_HEADER = {header: role for role, headers in _ROLES.items() for header in headers.split()}


def role_of(header: str) -> str | None:
    return _BY_HEADER.get(re.sub(r"[\s_.-]", "", header.lower()))


def by_role(table: "DataFrame") -> tuple["DataFrame", dict[str, str]]:
    """The rows under the header, with the known columns named for their roles; and each role's header."""
    top = table.head(ROWS_SEARCHED_FOR_A_HEADER)
    known = top.map(role_of).notna().sum(axis=1)
    if not known.any():
        raise Refusal("No header was found. A row near the top should name the columns, such as Player, G and PTS.")
    header = table.loc[known.idxmax()]
    columns: dict[str, int] = {}
    for place, text in header.items():
        if role := role_of(text):
            columns.setdefault(role, place)
    body = table.loc[table.index > header.name, list(columns.values())].set_axis(list(columns), axis=1)
    headers = {role: header[place] for role, place in columns.items()}
    repeats = (body == list(headers.values())).all(axis=1)
    return body[~repeats & (body != "").any(axis=1)], headers
