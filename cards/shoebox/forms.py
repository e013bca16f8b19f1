from typing import Any

from django import forms

from accounts.models import GM
from cards.models import Card, CardFace, TeamName
from cards.models.base import CAREER, LINE_FIELDS
from cards.seasons import NBA, season_name
from cards.sheets.meaning.roles import AVERAGE_OF
from cards.shoebox.from_seasons import seasons_on_record
from cards.shoebox.typing_in import Typed

FIGURES = (*LINE_FIELDS, *CAREER.values(), "tier_ppg")
_SHORT = dict(zip(AVERAGE_OF, ("PTS", "AST", "REB", "STL", "BLK"), strict=True))
_LABELS = {"games": "Games", "ft_pct": "FT%", "tier_ppg": "Print-year PPG"}
_LABELS |= {AVERAGE_OF[stat]: short for stat, short in _SHORT.items()}
_LABELS |= {f"career_{stat}": f"Career {short}" for stat, short in _SHORT.items()}


def figures_of(face: CardFace) -> dict[str, str]:
    known = {name: getattr(face, name) for name in FIGURES} | ({"tier_ppg": None} if face.provisional else {})
    return {name: "" if value is None else str(value) for name, value in known.items()}


class StartForm(forms.Form):
    set = forms.CharField(label="Which set?", max_length=115, help_text="Its year and its brand: 2003-04 Topps.")


class CardForm(forms.Form):
    name = forms.CharField(label="Name", max_length=100)
    player = forms.RegexField(r"^(\d{1,18}|new)$", required=False, widget=forms.HiddenInput)
    number = forms.CharField(label="Card number", max_length=20, required=False)
    team = forms.ChoiceField(required=False)
    rookie = forms.BooleanField(label="Rookie card", required=False)
    shows = forms.ChoiceField(
        label="The back shows",
        choices=[("averages", "Averages"), ("totals", "Totals")],
        widget=forms.RadioSelect,
        initial="averages",
    )

    def __init__(self, data: Any, year: int, card: Card | None = None, **options: Any) -> None:
        if card:
            front = {"name": card.name, "player": card.player_id, "number": card.number, "rookie": card.rookie}
            options["initial"] = front | {"team": card.team and card.team.name} | figures_of(card.face)
        super().__init__(data, **options)
        teams = {*TeamName.objects.in_season(year).values_list("name", flat=True), self.initial.get("team") or ""}
        self.fields["team"].choices = [(name, name or "Not given") for name in sorted({"", *teams})]  # type: ignore[attr-defined]
        self.fields["name"].widget.attrs |= {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
        for name in FIGURES:
            whole = name == "games" or name.startswith("career")
            keypad = forms.TextInput({"inputmode": "numeric" if whole else "decimal", "autocomplete": "off"})
            self.fields[name] = forms.CharField(label=_LABELS[name], max_length=12, required=False, widget=keypad)

    def season_row(self) -> list[forms.BoundField]:
        return [self[name] for name in LINE_FIELDS]

    def career_row(self) -> list[forms.BoundField]:
        return [self[name] for name in CAREER.values()]

    def typed(self) -> Typed:
        given = self.cleaned_data
        return Typed(
            **{name: given[name] for name in ("name", "number", "team", "rookie")},
            player=int(given["player"]) if given["player"].isdecimal() else given["player"] or None,
            totals=given["shows"] == "totals",
            sure="sure" in self.data,
            figures={name: given[name] for name in FIGURES},
        )


class SeasonSetForm(forms.Form):
    season = forms.ChoiceField()
    backs = forms.ChoiceField(
        label="The backs show",
        choices=[("season", "That season: a season set"), ("real", "The season before, as real cards do")],
        widget=forms.RadioSelect,
        initial="season",
    )
    brand = forms.CharField(label="Name", max_length=100, required=False, help_text="Optional, such as Topps.")

    def __init__(self, data: Any, gm: GM, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["season"].choices = [  # type: ignore[attr-defined]
            (f"{year} {league}", season_name(year, league) + ("" if league == NBA else f" {league}"))
            for year, league in seasons_on_record(gm)
        ]

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        year, league = given["season"].split(" ", 1)
        return {"year": int(year), "league": league, "season_set": given["backs"] == "season", "brand": given["brand"]}
