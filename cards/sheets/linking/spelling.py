"""The ways in which two spellings can be one name."""

import csv
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import fuzz, process

from cards.names import name_key, without_suffix

# What is left of a letter that an encoding could not hold. The E is the second byte of Shift JIS's stand-in.
_LOST = re.compile("\ufffdE?|\\?")


def _groups(name: str) -> list[list[str]]:
    return list(csv.reader((files("cards") / "data" / name).read_text("utf-8").splitlines()))


@cache
def other_names() -> dict[str, set[str]]:
    """From the key of a name to those of all the names that one player went by."""
    groups = [set(map(name_key, names)) for names in _groups("aliases.csv")]
    return {key: group for group in groups for key in group}


@cache
def _short_forms() -> set[tuple[str, str]]:
    return {(one, other) for names in _groups("first-names.csv") for one in names for other in names}


@cache
def nba_names() -> dict[int, str]:
    """By NBA.com's id. The list comes with nba_api, and is read without a request."""
    from nba_api.stats.static.players import get_players

    return {player["id"]: player["full_name"] for player in get_players()}


@lru_cache(maxsize=2**17)
def stem(key: str) -> str:
    """The same for Jo Jo White and JoJo White, and for a father and his son."""
    return without_suffix(key).replace(" ", "")


def suffix(key: str) -> str:
    return key[len(without_suffix(key)) :].strip()


def is_damaged(name: str) -> bool:
    return bool(_LOST.search(name))


def undamaged(name: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that a damaged one may have been."""
    by_stem = {stem(name_key(one)): one for one in names}
    pieces = [name_key(piece).replace(" ", "") for piece in _LOST.split(without_suffix(name), 8)]
    if sum(map(len, pieces)) < 6:
        return []
    pattern = re.compile(".".join(map(re.escape, pieces)))
    exact = [one for key, one in by_stem.items() if pattern.fullmatch(key)]
    close = process.extract("".join(pieces), list(by_stem), scorer=fuzz.ratio, score_cutoff=78, limit=2)
    clear = len(close) == 1 or (close and close[0][1] - close[1][1] >= 8)
    return exact or ([by_stem[close[0][0]]] if clear and "\ufffd" in name else [])


def repaired(name: str) -> str:
    found = undamaged(name, nba_names().values())
    return found[0] if len(found) == 1 else name


def resemble(one: str, other: str) -> bool:
    """Loosely: enough to confirm a link that has other grounds."""
    keys = [without_suffix(name_key(name)) for name in (one, other)]
    shared = {word for word in keys[0].split() if len(word) > 2} & {*keys[1].split()}
    return (
        bool(shared)
        or keys[0].startswith(keys[1])
        or fuzz.ratio(*keys) >= 75
        or keys[1] in other_names().get(keys[0], ())
    )


def is_variant(one: str, other: str) -> bool:
    """Of two keys: Cam and Cameron Thomas, Mike and Michael Sweetney, Yao Ming and Ming Yao."""
    ours, theirs = without_suffix(one).split(), without_suffix(other).split()
    if len(ours) < 2 or len(theirs) < 2:
        return False
    short, long = sorted((ours[0], theirs[0]), key=len)
    same_first = (len(short) > 2 and long.startswith(short)) or (short, long) in _short_forms()
    return sorted(ours) == sorted(theirs) or (same_first and ours[1:] == theirs[1:])
