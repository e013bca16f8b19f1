"""From a query's text to its tree. What each term means is in `terms`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rules.errors import Refusal

LONGEST_QUERY = 500
DEEPEST = 8
MOST_TERMS = 40

Span: TypeAlias = tuple[int, int]


class BadQuery(Refusal):
    """Points at the characters from `start` up to `end`."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.start, self.end = span


@dataclass(frozen=True)
class Term:
    key: str  # empty for part of a name
    operator: str
    value: str
    span: Span


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class All:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Node", ...]


Node: TypeAlias = Term | Not | All | Either


@dataclass(frozen=True)
class Query:
    tree: Node
    sorts: tuple[Term, ...]


@dataclass(frozen=True)
class _Mark:
    text: str
    span: Span


# Phones curl quotation marks as they are typed. Each swap is one character for one, so positions hold.
_PLAIN = str.maketrans("“”„−", '"""-')
_OPERATORS = {"≥": ">=", "≤": "<=", "≠": "!=", "=>": ">=", "=<": "<=", "==": "="}
_TOKEN = re.compile(
    r"""(?P<mark> [()] | -(?=[^\s)]) )
      | (?: (?P<key>[a-z_%]+) \s* (?P<operator> [<>!=]=|=[<>]|[:=<>≥≤≠] ) \s* | (?P<hash>\#) | (?=\S) )
        (?: "(?P<quoted>[^"]*)(?P<closed>"?) | (?P<word>[^\s()"]*) )""",
    re.VERBOSE | re.IGNORECASE,
)
_KEYWORDS = {"or": "or", "and": "and", "not": "-"}


def parse(text: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise BadQuery(f"A search may be up to {LONGEST_QUERY} characters long.", (LONGEST_QUERY, len(text)))
    if unprintable := re.search(r"[\x00-\x08\ud800-\udfff]", text):
        raise BadQuery("This character cannot be searched for.", unprintable.span())
    tokens = list(_tokens(text.translate(_PLAIN)))
    terms = [token for token in tokens if isinstance(token, Term)]
    if len(terms) > MOST_TERMS:
        raise BadQuery(f"A search may have up to {MOST_TERMS} terms.", terms[MOST_TERMS].span)
    sorts = tuple(term for term in terms if term.key == "sort")
    return Query(_Parser([token for token in tokens if token not in sorts]).whole(), sorts)


def _tokens(text: str) -> Iterator[Term | _Mark]:
    for found in _TOKEN.finditer(text):
        span, word = found.span(), found["word"]
        key = "number" if found["hash"] else (found["key"] or "").lower()
        if found["mark"]:
            yield _Mark(found["mark"], span)
        elif found["quoted"] is not None and not found["closed"]:
            raise BadQuery("This quotation mark is never closed.", (found.start("quoted") - 1, span[1]))
        # Alone, "or" is the start of Orlando Woolridge.
        elif not key and word and word.lower() in _KEYWORDS and word != text.strip():
            yield _Mark(_KEYWORDS[word.lower()], span)
        else:
            value, operator = (word or found["quoted"] or "").strip(), found["operator"] or ":"
            if key and not value:
                raise BadQuery(f"“{found[0].strip()}” needs a value after it.", span)
            if not key and word and re.search("[<>=≥≤≠]", word):
                raise BadQuery("A comparison starts with a figure's name, as in ppg>=20.", span)
            yield Term(key, _OPERATORS.get(operator, operator), value, span)


class _Parser:
    """either = all ("or" all)*;  all = one+;  one = "-" one | "(" either ")" | term."""

    def __init__(self, tokens: list[Term | _Mark]) -> None:
        self._ahead = tokens[::-1]

    def whole(self) -> Node:
        tree = self._either(0) if self._ahead else All(())
        if stray := self._take(")"):
            raise BadQuery("This bracket closes nothing.", stray.span)
        return tree

    def _next_is(self, *marks: str) -> bool:
        return bool(self._ahead) and isinstance(token := self._ahead[-1], _Mark) and token.text in marks

    def _take(self, mark: str) -> Term | _Mark | None:
        return self._ahead.pop() if self._next_is(mark) else None

    def _require_more(self, after: Term | _Mark, message: str) -> None:
        if not self._ahead or self._next_is(")", "or", "and"):
            raise BadQuery(message, after.span)

    def _either(self, depth: int) -> Node:
        if early := self._take("or") or self._take("and"):
            raise BadQuery("This word needs a term on each side.", early.span)
        parts = [self._all(depth)]
        while mark := self._take("or"):
            self._require_more(mark, "“or” needs a term on each side.")
            parts.append(self._all(depth))
        return Either(tuple(parts))

    def _all(self, depth: int) -> Node:
        parts = []
        while self._ahead and not self._next_is(")", "or"):
            if mark := self._take("and"):
                self._require_more(mark, "“and” needs a term on each side.")
            parts.append(self._one(depth))
        return All(tuple(parts))

    def _one(self, depth: int) -> Node:
        token = self._ahead.pop()
        if isinstance(token, Term):
            return token
        if depth == DEEPEST:
            raise BadQuery(f"Brackets and negations may be nested up to {DEEPEST} deep.", token.span)
        self._require_more(token, "A term must follow this.")
        if token.text == "-":
            return Not(self._one(depth + 1))
        inner = self._either(depth + 1)
        if not self._take(")"):
            raise BadQuery("This bracket is never closed.", token.span)
        return inner
