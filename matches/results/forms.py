"""The scorecard as a form: three taps for the score, and the rest folded away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils import timezone

from accounts.models import GM
from matches.games import hosted
from matches.results.opponents import opponent_named, require_clear
from matches.results.scorecards import LONGEST_DECK_NAME, LONGEST_NOTE, LONGEST_THEME, GameScore, Scorecard, dashed
from matches.results.sheets.scores import read_score
from rules.errors import Refusal

GAME_PARTS = ("points_0", "points_1", "winner", "home", "theme")


@dataclass(frozen=True)
class Tile:
    value: str
    label: str
    chosen: bool
    games: int


@dataclass(frozen=True)
class GameRow:
    points: list[BoundField]
    extras: list[BoundField]

    @property
    def has_extras(self) -> bool:
        return _filled(self.extras)


def _filled(fields: Sequence[BoundField]) -> bool:
    return any(field.value() not in (None, "") for field in fields)


def _owned(name: str, thing: str) -> str:
    return f"Your {thing}" if name == "You" else f"{name}'s {thing}"


class ScorecardForm(forms.Form):
    """`names` are what to call the two sides, such as “You” and “Opponent”."""

    played_on = forms.DateField(
        label="Date", initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    score = forms.CharField(max_length=20, error_messages={"required": "Choose the score."})
    format = forms.ChoiceField(required=False)
    note = forms.CharField(
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2}),
        help_text="Only the GMs, and their league's organiser, see it.",
    )

    def __init__(self, *args: Any, game: str, names: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game, self.names, self.scoring = game, names, hosted(game).scoring
        self.formats = hosted(game).formats
        self.fields["format"].choices = [("", "Not recorded"), *self.formats.items()]  # type: ignore[attr-defined]
        self.fields["score"].help_text = f"{names[0]} first, like 21-15."
        for seat, name in enumerate(names):
            self.fields[f"deck_{seat}"] = forms.CharField(
                label=_owned(name, "deck"),
                required=False,
                max_length=LONGEST_DECK_NAME,
                widget=forms.TextInput({"list": "decks", "autocomplete": "off"}),
            )
        for number in self._numbers:
            self._add_game(number)

    @property
    def _numbers(self) -> range:
        return range(1, self.scoring.most_games + 1) if self.scoring.wins > 1 else range(0)

    def _add_game(self, number: int) -> None:
        def side(label: str) -> forms.Field:
            choices = [("", "–"), *enumerate(self.names)]
            return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)

        fields: dict[str, forms.Field] = {
            f"points_{seat}": forms.IntegerField(
                label=_owned(name, "points"),
                required=False,
                min_value=0,
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": " "}),
            )
            for seat, name in enumerate(self.names)
        }
        if self.scoring.home_court:
            fields["home"] = side("At home")
        if self.scoring.overtime:
            fields["winner"] = side("Overtime to")
        if self.scoring.theme_name:
            # One that was imported, or is a house rule's, need not be among the game's own.
            present = (self.data or self.initial).get(f"game_{number}_theme")
            themes = dict.fromkeys(filter(None, (*self.scoring.themes, present)))
            listed = forms.Select(choices=[("", "–"), *((theme, theme) for theme in themes)])
            fields["theme"] = forms.CharField(
                label=self.scoring.theme_name, required=False, max_length=LONGEST_THEME, widget=listed
            )
        self.fields |= {f"game_{number}_{part}": field for part, field in fields.items()}

    def game_rows(self) -> list[GameRow]:
        names = ([f"game_{number}_{part}" for part in GAME_PARTS] for number in self._numbers)
        rows = ([self[name] for name in row if name in self.fields] for row in names)
        return [GameRow(row[:2], row[2:]) for row in rows]

    def score_tiles(self) -> dict[str, list[Tile]]:
        """Each side's winning scores. A single Game is typed instead, as its points."""
        tiles: dict[str, list[Tile]] = {}
        for one, other in sorted(self.scoring.scores, key=lambda pair: (pair[0] < pair[1], min(pair))):
            tile = Tile(f"{one}-{other}", dashed((one, other)), self["score"].value() == f"{one}-{other}", one + other)
            tiles.setdefault("first" if one > other else "second", []).append(tile)
        return tiles if self.scoring.wins > 1 else {}

    def has_games(self) -> bool:
        return any(_filled(row.points + row.extras) for row in self.game_rows())

    def has_details(self) -> bool:
        return any(self[name].value() for name in ("deck_0", "deck_1", "note"))

    def card(self) -> Scorecard:
        given = self.cleaned_data
        rows = [{part: given.get(f"game_{number}_{part}") for part in GAME_PARTS} for number in self._numbers]
        while rows and all(value in (None, "") for value in rows[-1].values()):
            rows.pop()
        games = tuple(_game(number, row) for number, row in enumerate(rows, 1))
        score, decks = read_score(given["score"]), (given["deck_0"], given["deck_1"])
        return Scorecard(self.game, given["played_on"], score, given["format"], decks, games, given["note"])


def _game(number: int, row: dict[str, Any]) -> GameScore:
    if row["points_0"] is None or row["points_1"] is None:
        raise Refusal(f"Game {number} needs both GMs' points.")
    return GameScore((row["points_0"], row["points_1"]), row["winner"], row["home"], row["theme"] or "")


def initial_from(card: Scorecard) -> dict[str, Any]:
    initial: dict[str, Any] = {"played_on": card.played_on, "format": card.format, "note": card.note}
    initial |= {"score": "{}-{}".format(*card.written_score), "deck_0": card.decks[0], "deck_1": card.decks[1]}
    for number, game in enumerate(card.games, 1):
        values = (*game.points, game.winner if game.points[0] == game.points[1] else None, game.home, game.theme)
        initial |= {f"game_{number}_{part}": value for part, value in zip(GAME_PARTS, values, strict=True)}
    return initial


class OpponentForm(ScorecardForm):
    opponent = forms.CharField(
        max_length=160,
        widget=forms.TextInput({"list": "opponents", "autocomplete": "off", "autocapitalize": "words"}),
        help_text="A member's GM name. Any other name becomes your guest.",
    )
    guest = forms.BooleanField(label="A guest, even if a member has this name", required=False)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        if data and "meant" in data:  # The answer to `WhoIsIt`.
            data = data.copy()
            data["opponent"] = str(data["meant"])
        super().__init__(data, **kwargs)

    def named(self, by: GM) -> GM:
        """Call it in the transaction that uses the opponent, who may be a new guest."""
        name, guest = self.cleaned_data["opponent"], self.cleaned_data["guest"]
        if not guest:
            require_clear(by=by, name=name)
        return opponent_named(by=by, name=name, guest=guest)


class MembersForm(ScorecardForm):
    gm_0 = forms.ModelChoiceField(GM.objects.none(), label="First GM")
    gm_1 = forms.ModelChoiceField(GM.objects.none(), label="Second GM")

    def __init__(self, *args: Any, members: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("gm_0", "gm_1"):
            self.fields[name].queryset = members  # type: ignore[attr-defined]
