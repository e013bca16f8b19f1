from typing import Any

from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand
from matches.records.scope import KINDS, Scope
from matches.results.scorecards import dashed
from matches.rivalries.api import RivalrySerializer
from matches.rivalries.finding import find_rivals
from matches.rivalries.records import Rivalry, duels, rivalry


class Command(HomeCommand):
    help = "Shows two GMs' record against each other."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("gms", nargs=2, metavar="GM", help="a member's or a guest's name")
        parser.add_argument("--game", help="by default, the first that they have played")
        parser.add_argument("--kind", choices=list(map(str, KINDS)))
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--full", action="store_true", help="with --json, every figure of the rivalry page")

    def handle(self, *args: Any, gms: list[str], **given: Any) -> None:
        gm, opponent = find_rivals(*gms)
        scope = Scope.asked_for(given, gm=gm, opponent=opponent)
        record = rivalry(gm, opponent, scope)
        if not given["json"]:
            self.describe(record, scope)
        elif given["full"]:
            self.write_json(RivalrySerializer(record).data)
        else:
            self.write_json({"series": record.series, "games": record.games})

    def describe(self, record: Rivalry, scope: Scope) -> None:
        self.stdout.write(f"{record.gm} {dashed(record.series)} {record.opponent}, in Series of {scope.game_name}")
        if not record.leads:
            return
        for duel in duels(record, scope):
            self.stdout.write(f"  {duel.name:<22}{duel.won}–{duel.lost}" + (f", {duel.basis}" if duel.basis else ""))
        holder = record.gm if record.streaks.current > 0 else record.opponent
        self.stdout.write(f"  {'Current streak':<22}{record.streaks.length}, by {holder}")
