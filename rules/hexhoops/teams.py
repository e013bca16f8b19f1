"""What a coach brings besides players: a Playbook and some Schemes, and the rules that they must meet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.hexhoops.cards import SIDES, Card, Scheme
from rules.problems import Problem

PLAYBOOK_SIZE = 30
MOST_COPIES = 3


@dataclass(frozen=True, slots=True)
class Book:
    playbook: tuple[str, ...]
    schemes: tuple[str, ...]


def check_book(book: Book, cards: Mapping[str, Card], schemes: Mapping[str, Scheme]) -> list[Problem]:
    return [*_check_playbook(book, cards), *_check_schemes(book, schemes)]


def _check_playbook(book: Book, cards: Mapping[str, Card]) -> Iterator[Problem]:
    if over := len(book.playbook) - PLAYBOOK_SIZE:
        mend = f"Take out {over}" if over > 0 else f"Add {-over}"
        yield Problem("playbook_size", f"A Playbook has {PLAYBOOK_SIZE} cards, not {len(book.playbook)}. {mend}.")
    for key, copies in Counter(book.playbook).items():
        if key not in cards:
            yield Problem("unknown_card", f"There is no Action card called “{key}”.")
        elif cards[key].fundamental:
            yield Problem("fundamental", f"{cards[key].name} is a Fundamental, which is always at hand. Take it out.")
        elif copies > MOST_COPIES:
            yield Problem("copies", f"A Playbook may hold {MOST_COPIES} of {cards[key].name}, not {copies}.")


def _check_schemes(book: Book, schemes: Mapping[str, Scheme]) -> Iterator[Problem]:
    for key in book.schemes:
        if key not in schemes:
            yield Problem("unknown_scheme", f"There is no Scheme called “{key}”.")
    for side in SIDES:
        if not any(schemes[key].side == side for key in book.schemes if key in schemes):
            yield Problem(f"no_{side}", f"Bring at least one Scheme for {side}.")
