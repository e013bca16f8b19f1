"""What a header names. A header is matched whole, so AST%, BLKA and STL/TOV name nothing."""

import re
import unicodedata
from functools import lru_cache

from cards.models.base import AVERAGES, TOTALS

IGNORED = "ignore"
# A bare PTS may be either; its figures decide which.
UNSURE = "?"
AVERAGE_OF = {TOTALS[stat]: average for stat, average in AVERAGES.items()}

# Each role, its label, and the headers that name it, the surest first.
_PLAIN = {
    "player": ("Player", "player playername athlete fullname displayfirstlast playerfullname name players subject"),
    "first_name": ("First name", "firstname first givenname playerfirstname"),
    "last_name": ("Last name", "lastname last surname familyname playerlastname"),
    "player_id": ("Player ID", "playeradditional nameadditional 9999 bbrefid playerid personid nbaid ilkid slug"),
    "age": ("Age", "age playerage"),
    "season": ("Season", "season seasonid seasonyear yearid"),
    "year": ("Year", "year yr printyear cardyear seasonstart startyear seasonend endyear seasonendyear"),
    "season_type": ("Regular season or playoffs", "seasontype gametype stage phase"),
    "playoffs": ("Playoff row, yes or no", "playoffs playoff isplayoffs isplayoff postseason ispostseason"),
    "league": ("League", "league lg leag leagueid"),
    "team": ("Team", "teamabbreviation team teams tm teamabbr teamname club franchise school"),
    "games": ("Games", "g gp games gamesplayed gms"),
    "minutes": ("Minutes", "mp min minutes mins mpg minutesplayed mppg minpg minutespg"),
    "offensive": ("Offensive rebounds", "orb oreb offreb offensiverebounds orbpg"),
    "defensive": ("Defensive rebounds", "drb dreb defreb defensiverebounds drbpg"),
    "ft_pct": ("FT%", "ft% freethrow% freethrows% ftp"),
    "ft": ("Free throws made", "ftm ft freethrowsmade ftmade freethrows madefreethrows ftma ftm/a ftpg ftmfta"),
    "fta": ("Free throws attempted", "fta freethrowsattempted freethrowattempts attemptedfreethrows ftapg"),
    "set": ("Set", "set cardset setname product subset"),
    "brand": ("Brand", "brand manufacturer maker"),
    "number": ("Card number", "cardnumber card# cardno number # no num nr card"),
    "rookie": ("Rookie card", "rookie rc rookiecard isrookie"),
    "flags": ("Marks, such as RC", "flags attributes"),
    "sport": ("Sport", "sport category"),
    "quantity": ("Quantity owned", "quantity qty owned copies"),
    "card_id": ("Card Court's card ID", "cardcourtid"),
    "back_season": ("Season on the back", "backseason backyear statseason statsseason"),
    "year_games": ("Print-year games", "yearg yeargp yeargames"),
    "year_ft_pct": ("Print-year FT%", "yearft%"),
}
_STATS = {
    "points": "pts points pt point pnts",
    "assists": "ast assists asts assist asst",
    "rebounds": "trb reb rebounds rebs treb rbs rebound",
    "steals": "stl steals stls steal st",
    "blocks": "blk blocks blks block bs blockedshots",
}


def _headers() -> dict[str, str]:
    found = {header: role for role, (_, headers) in _PLAIN.items() for header in headers.split()}
    for total, words in _STATS.items():
        average = AVERAGE_OF[total]
        found |= {average: average, f"year{average}": f"year_{average}", f"printyear{average}": f"year_{average}"}
        for word in words.split():
            found |= dict.fromkeys((f"{word}pg", f"avg{word}", f"{word}avg"), average)
            found |= dict.fromkeys((f"total{word}", f"{word}total", f"tot{word}", f"{word}tot"), total)
            found |= dict.fromkeys((f"career{word}", f"{word}career", f"careertotal{word}"), f"career_{total}")
            found[word] = total + UNSURE
    # "Total rebounds" often means offensive plus defensive, and may be an average.
    either = dict.fromkeys(("totalrebounds", "totalreb", "totreb", "reboundstotal"), "rebounds" + UNSURE)
    return found | either | {"tierppg": "year_ppg", "totalreboundspg": "rpg"}


_BY_HEADER = _headers()
_RANKS = {header: rank for _, headers in _PLAIN.values() for rank, header in enumerate(headers.split())}

LABELS = {role: label for role, (label, _) in _PLAIN.items()}
for _total, _average in AVERAGE_OF.items():
    LABELS |= {_total: f"{_total.title()}, total", _average: f"{_total.title()}, per game"}
LABELS |= {f"career_{total}": f"Career {total}" for total in AVERAGE_OF}
LABELS |= {f"year_{average}": f"Print-year {average.upper()}" for average in AVERAGE_OF.values()}


def header_key(header: str) -> str:
    text = unicodedata.normalize("NFKD", header[:80]).lower()
    text = re.sub(r"percentage|percent|pct", "%", re.sub(r"[^a-z0-9%#/+]", "", text))
    return re.sub(r"(pergame|perg|/game|/gp|/g|/gm)$", "pg", text.replace("average", "avg").replace("%%", "%"))


@lru_cache(maxsize=4096)
def role_of(header: str) -> str:
    # A remark in brackets may be a unit, "PTS (per game)", or only a remark, "Player (full name)".
    remark = re.fullmatch(r"(.+?) ?[(\[]([^\d%]*)[)\]]", header)
    plain = header_key(remark[1]) if remark and not re.search("playoff|post|min|poss|rank", remark[2].lower()) else ""
    without_junk = header_key(re.sub(r"^[^ -~]+", "", header))
    return _BY_HEADER.get(header_key(header)) or _BY_HEADER.get(plain) or _BY_HEADER.get(without_junk, "")


def rank_of(header: str) -> int:
    return _RANKS.get(header_key(header), 0)
