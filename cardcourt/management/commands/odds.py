import time
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from cardcourt.management.base import read_deck
from cardcourt.management.lab import LabCommand, with_interval
from matches.lab import designs
from matches.lab.services import USUAL_ODDS_SERIES
from rules.legends.lab.odds import OddsFindings


class Command(LabCommand):
    help = "Works out how often one deck beats another, or the field of public decks. It records nothing."
    usual_series = USUAL_ODDS_SERIES

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("deck", metavar="DECK", help="a deck list or a stored deck's id")
        parser.add_argument("against", nargs="?", metavar="DECK", help="another; the field by default")
        parser.add_argument("--no-abilities", action="store_true")
        super().add_arguments(parser)

    def handle(self, *args: Any, deck: str, against: str | None, series: int, **options: Any) -> None:
        plan, rival, seed = read_deck(deck), read_deck(against) if against else None, self.seed(options)
        bots, abilities = options["bots"], not options["no_abilities"]
        experiment = designs.odds(plan, rival, series=series, seed=seed, bots=bots, abilities=abilities)
        start = time.perf_counter()
        found: OddsFindings = self.run(experiment, options)
        seconds = round(time.perf_counter() - start, 3)
        if options["json"]:
            self.write_json({**msgspec.to_builtins(found), "seconds": seconds, "seed": seed})
            return
        say = self.stdout.write
        say(f"{plan.name} wins {with_interval(found.win_rate)} against {rival.name if rival else 'the field'}.")
        say(f"It won {found.wins[0]:,} of {found.series:,} Series from seed {seed}, in {seconds:.1f} s.")
        self.section("Series scores", {"{}-{}".format(*row.score): f"{row.share:.1%}" for row in found.scores})
        self.section("Matchups", {row.position: f"won {row.won:.1%}, lost {row.lost:.1%}" for row in found.positions})
        self.section("Games won", {row.name: with_interval(row.games_won) for row in found.win_conditions})
        if rival is None:
            self.section("Series won", {row.name: with_interval(row.win_rate) for row in found.rivals})
