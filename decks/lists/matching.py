"""From a line of a list to the cards that it could mean."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from cards.models import Card
from cards.names import name_key, without_suffix
from decks.lists.drafts import Line

MOST_CANDIDATES = 5

_SUFFIX = re.compile(r"\b(jr|sr|ii|iii|iv)\b")


def _spellings(name: str) -> list[str]:
    """The name as written, and if it has a comma, as “Last, First”."""
    spellings = [name_key(name)]
    last, comma, first = name.partition(",")
    if comma:
        turned = name_key(f"{first} {last}")
        spellings.append(" ".join([*_SUFFIX.sub("", turned).split(), *_SUFFIX.findall(turned)]))
    return spellings


def _joined(key: str) -> str:
    return key.replace(" ", "")


def _same_number(one: str, other: str) -> bool:
    return one.lower().lstrip("0") == other.lower().lstrip("0") and bool(one) == bool(other)


class Shelf:
    """Some cards, the likeliest first, with their names ready to compare."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self._printed = [name_key(card.name) for card in cards]
        self._known = [name_key(card.player.name if card.player else card.name) for card in cards]

    def matching(self, line: Line) -> list[Card]:
        named = self._named(line.name) if line.name else list(self.cards)
        if line.number:
            numbered = [card for card in named if _same_number(card.number, line.number)]
            exact = [card for card in numbered if card.number == line.number]
            return exact or numbered or [card for card in named if line.name and not card.number]
        if not line.name:
            return []
        # A line's own number must not choose between two people.
        hinted = [card for card in named if line.hint and _same_number(card.number, line.hint)]
        return hinted if hinted and len({card.player_id for card in named}) == 1 else named

    def _named(self, name: str) -> list[Card]:
        """By the printed name, then by the player's, then by either less its Jr. A typed Jr. is never dropped."""
        wanted = {_joined(spelling) for spelling in _spellings(name)}
        for trim in (str, without_suffix):
            for keys in (self._printed, self._known):
                if found := [card for card, key in zip(self.cards, keys, strict=True) if _joined(trim(key)) in wanted]:
                    return found
        return []

    def near(self, line: Line) -> list[Card]:
        """Candidates for a line that matches nothing: by spelling, by part of a name, or by the number alone."""
        places: list[int] = []
        if wanted := _spellings(line.name)[-1]:
            for keys in (self._printed, self._known):
                close = process.extract(wanted, keys, scorer=fuzz.ratio, score_cutoff=72, limit=MOST_CANDIDATES)
                places += [place for _, _, place in close]
                places += [at for at, key in enumerate(keys) if all(f" {word}" in f" {key}" for word in wanted.split())]
                places += [at for at, key in enumerate(keys) if f" {key} " in f" {wanted} "]
        if not places:
            surnames = [without_suffix(key).rpartition(" ")[2] for key in self._printed]
            close = process.extract(wanted.rpartition(" ")[2], surnames, scorer=fuzz.ratio, score_cutoff=80)
            places = [place for _, _, place in close if wanted]
        numbered = [card for card in self.cards if line.number and _same_number(card.number, line.number)]
        named = [self.cards[place] for place in dict.fromkeys(places)]
        return list(dict.fromkeys([*named[:3], *numbered[:1], *named]))[:MOST_CANDIDATES]
