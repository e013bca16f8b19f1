"""One reason why a deck or a team is not legal: a code for programs, and a sentence that says how to mend it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
