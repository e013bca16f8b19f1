"""What a results sheet's headings mean."""

import re
from functools import lru_cache

from cards.names import name_key

_FIRST = "gm|gm ?1|gm a|player|player ?1|player a|p1|home|home gm|home team|team ?1|my|me|name|you|your"
_SECOND = (
    "opponents?|opp|gm ?2|gm b|player ?2|player b|p2|away|away gm|away team|visitor|team ?2|their|vs|versus|against"
    "|rival|played against|your opponent|who did you (play|face)( against| with)?|who was your opponent"
)
_WINS = "wins|score|games|games won"
_HEADINGS = {
    "date": "date|played|played on|played at|date played|(series|game|match) date|date of (the )?(series|game|match)"
    "|when|when did you play",
    "timestamp": "timestamp|date time|datetime",
    "weekday": "day",
    "gm": f"({_FIRST})( name)?|what( i)?s your name|who are you",
    "opponent": f"({_SECOND})( name)?",
    "winner": "winner|won by|who won",
    "loser": "loser|who lost",
    "score": "(what was the )?(series |final |match )?score|final",
    "result": "result|outcome|w l|win loss",
    "wins_0": f"({_FIRST}|winners?) ({_WINS})|({_WINS}) ?(1|a|for)|wins|won|games won|w|for|mine|us",
    "wins_1": f"({_SECOND}|losers?) ({_WINS})|({_WINS}) ?(2|b|against)|losses|lost|games lost|l|theirs|them",
    "points_0": f"({_FIRST}) points",
    "points_1": f"({_SECOND}) points",
    "format": "format|mode|deck format",
    "game": "game",
    "deck_0": f"deck|({_FIRST}|winners?) deck|deck ?(1|a)",
    "deck_1": f"({_SECOND}|losers?) deck|deck ?(2|b)",
    "note": "notes?|comments?|remarks?",
    "kind": "kind",
    "status": "status",
    "ending": "ending",
    **{f"game_{number}": f"(game|g) ?{number}" for number in range(1, 8)},
}
# What a GM may say that a column holds.
LABELS = {
    "date": "Date",
    "gm": "GM",
    "opponent": "Opponent",
    "score": "Score",
    "wins_0": "GM's wins",
    "wins_1": "Opponent's wins",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Won or lost",
    "format": "Format",
    "game": "Which game",
    "deck_0": "GM's deck",
    "deck_1": "Opponent's deck",
    "note": "Note",
}


@lru_cache(maxsize=2**12)
def meaning_of(heading: str) -> str:
    key = name_key(re.sub(r"\(.*\)|\[.*\]|['’]s\b", "", heading[:80]))
    return next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), "")


def gm_named_by(heading: str) -> str:
    """Whose column it is, if “Zoe” or “Zoe's wins” heads a column of figures."""
    name = re.sub(rf"(?i)(['’]s)?[ _]({_WINS}|points)$", "", heading)
    summing = re.search(r"(?i)\b(total|sum|lead|diff\w*|margin|no|nr|number|id|series|round|week|year|season)\b", name)
    is_name = re.match(r"@?[^\W\d]", name) and not summing and not meaning_of(name)
    return name if is_name else "me" if name.casefold() in ("me", "my") else ""
