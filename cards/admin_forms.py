"""What the admin checks before it saves a row of the catalogue."""

import re
from typing import Any

from django import forms

from cards import models
from cards.models.base import AVERAGES, TOTALS
from cards.names import name_key
from cards.seasons import checked_season, parse_set_name
from cards.sheets.meaning.figures import MOST_A_GAME, MOST_GAMES
from rules.errors import Refusal
from rules.figures import ratio


class CatalogueForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        for name, most in (MOST_A_GAME | {"games": MOST_GAMES, "tier_ppg": MOST_A_GAME["ppg"]}).items():
            if (self.cleaned_data.get(name) or 0) > most:
                self.add_error(name, f"More than {most} is not possible.")
        for name in ("year", "back_year"):
            if self.cleaned_data.get(name) is not None:
                try:
                    checked_season(self.cleaned_data[name])
                except Refusal as refusal:
                    self.add_error(name, str(refusal))

    def twin(self, *alike: str, **also: Any) -> Any:
        """Another row that has these fields as they were typed. The database would only name its constraint."""
        if not all(name in self.cleaned_data for name in alike):
            return None
        others = type(self.instance).objects.exclude(pk=self.instance.pk)
        return others.filter(**{name: self.cleaned_data[name] for name in alike}, **also).first()


class SetForm(CatalogueForm):
    def clean(self) -> None:
        super().clean()
        if "name" not in self.cleaned_data:
            return
        try:
            self.instance.year, self.cleaned_data["name"] = parse_set_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError({"name": str(refusal)}) from refusal
        self.instance.key = name_key(self.cleaned_data["name"])
        if self.twin("owner", key=self.instance.key):
            self.add_error("name", "There is a set of this name already.")


class CardForm(CatalogueForm):
    def clean(self) -> None:
        super().clean()
        card_set = self.cleaned_data.get("set", self.instance.set_id)
        if self.cleaned_data.get("number") and (holder := self.twin("number", set=card_set)):
            self.add_error("number", f"{holder} has this number already.")


class LineForm(CatalogueForm):
    def clean(self) -> None:
        """A corrected total brings its average along."""
        given = self.cleaned_data
        for stat, total in TOTALS.items():
            if given.get(total) is not None and given.get("games") and {total, "games"} & {*self.changed_data}:
                given[AVERAGES[stat]] = ratio(given[total], given["games"], 1)
        super().clean()
        if line := self.twin("player", "year", "league", "owner"):
            self.add_error("year", f"{line.player} has a line for {line.season} already.")


class WholeSeasonForm(CatalogueForm):
    def clean(self) -> None:
        super().clean()
        if season := self.twin("year", "league", "owner"):
            self.add_error("year", f"{season} is on record as whole already.")


class TeamNameForm(CatalogueForm):
    def clean(self) -> None:
        super().clean()
        for name in ("colour", "trim"):
            if name in self.cleaned_data and not re.fullmatch("#[0-9a-fA-F]{6}", self.cleaned_data[name]):
                self.add_error(name, "Write a colour like #3d4451.")


class PlayersRows(forms.BaseInlineFormSet):
    """A player's ids or aliases. Django skips their constraints, since the owner is not on the form."""

    def clean(self) -> None:
        super().clean()
        given = set()
        for form in self.forms:
            if form.errors or not form.cleaned_data or form.cleaned_data.get("DELETE"):
                continue
            row = form.instance
            if (str(row), row.owner_id) in given:
                form.add_error(None, f"{row} is given twice.")
            elif isinstance(row, models.ExternalId) and (holder := self._other_holder(row)):
                form.add_error(None, f"{holder} has this id already.")
            given.add((str(row), row.owner_id))

    def _other_holder(self, row: models.ExternalId) -> models.Player | None:
        same = models.ExternalId.objects.filter(scheme=row.scheme, value=row.value, owner=row.owner_id)
        return models.Player.objects.filter(external_ids__in=same).exclude(pk=self.instance.pk).first()
