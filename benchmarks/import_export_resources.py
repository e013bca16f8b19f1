"""seasons.csv into the same tables through django-import-export: at its defaults, and as its manual says to tune it."""

from typing import Any

import tablib
from import_export import fields, resources, widgets

from cards.models import ExternalId, Player, SeasonLine
from rules.figures import ratio

_STATS = {"pts": "ppg", "ast": "apg", "trb": "rpg", "stl": "spg", "blk": "bpg"}
_TOTALS = {"g": "games", "pts": "points", "ast": "assists", "trb": "rebounds", "stl": "steals", "blk": "blocks"}


class AtDefaults(resources.ModelResource):
    player = fields.Field("player_id", "linked", widgets.IntegerWidget())

    class Meta:
        model = SeasonLine
        fields = ("player", "year", "league", "teams", "ft_pct", *_STATS.values(), *_TOTALS.values())
        import_id_fields = ("player", "year", "league")

    def before_import(self, dataset: tablib.Dataset, **options: Any) -> None:
        for header in ("linked", "year"):
            dataset.append_col([""] * len(dataset), header=header)

    def before_import_row(self, row: dict[str, Any], **options: Any) -> None:
        row["linked"], row["year"] = self.link(row), row["season"][:4]
        row.update({name: row[column] for column, name in _TOTALS.items()})
        row.update({name: ratio(int(row[it]), int(row["g"]), 1) if row[it] else "" for it, name in _STATS.items()})
        row["ft_pct"] = ratio(int(row["ft"]), int(row["fta"]), 3) if int(row["fta"] or 0) else ""

    def link(self, row: dict[str, Any]) -> int:
        known = ExternalId.objects.filter(scheme="bbref", value=row["player_id"]).first()
        if known is None:
            player = Player.objects.create(name=row["player"])
            known = ExternalId.objects.create(scheme="bbref", value=row["player_id"], player=player)
        return known.player_id


class Tuned(AtDefaults):
    class Meta:
        use_bulk = True
        batch_size = 1000
        skip_diff = True
        force_init_instance = True

    def before_import(self, dataset: tablib.Dataset, **options: Any) -> None:
        super().before_import(dataset)
        self.players = dict(ExternalId.objects.values_list("value", "player"))
        names = zip(dataset["player_id"], dataset["player"], strict=True)
        new = {value: Player(name=name) for value, name in dict(names).items() if value not in self.players}
        Player.objects.bulk_create(new.values())
        ExternalId.objects.bulk_create(ExternalId(scheme="bbref", value=it, player=new[it]) for it in new)
        self.players |= {value: player.pk for value, player in new.items()}

    def link(self, row: dict[str, Any]) -> int:
        return self.players[row["player_id"]]


def import_with(mode: str, content: bytes) -> None:
    resource = Tuned() if mode == "tuned" else AtDefaults()
    resource.import_data(tablib.Dataset().load(content.decode(), format="csv"), raise_errors=True)
