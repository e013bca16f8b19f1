"""Which Series a record takes in: one game's, and perhaps only one kind."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from matches.games import DEFAULT_GAME, HOSTED, hosted
from matches.games.scoring import Scoring
from matches.models import Outcome, Series
from rules.errors import Refusal

KINDS = (Series.Kind.PLAYED, Series.Kind.LOGGED, Series.Kind.SIMULATED)


def game_choices() -> list[tuple[str, str]]:
    return [(key, game.rules.name) for key, game in HOSTED.items()]


@dataclass(frozen=True)
class Scope:
    game: str = DEFAULT_GAME
    kind: str = ""

    def __post_init__(self) -> None:
        hosted(self.game)
        if self.kind and self.kind not in KINDS:
            raise Refusal(f"“{self.kind}” is not a kind of Series that counts. The kinds are {', '.join(KINDS)}.")

    @classmethod
    def asked_for(cls, query: Mapping[str, Any], **whose: object) -> "Scope":
        """Where no game is named, it is the first that these GMs have played."""
        played = (game for game in HOSTED if Outcome.objects.filter(game=game, **whose).exists())
        return cls(query.get("game") or next(played, DEFAULT_GAME), query.get("kind") or "")

    @property
    def scoring(self) -> Scoring:
        return hosted(self.game).scoring

    @property
    def formats(self) -> Mapping[str, str]:
        return hosted(self.game).formats

    @property
    def game_name(self) -> str:
        return hosted(self.game).rules.name

    @property
    def kinds(self) -> tuple[Series.Kind, ...]:
        return KINDS

    @property
    def games(self) -> list[tuple[str, str]]:
        return game_choices()

    def outcomes(self, **whose: object) -> QuerySet[Outcome]:
        outcomes = Outcome.objects.filter(game=self.game, **whose)
        return outcomes.filter(kind=self.kind) if self.kind else outcomes
