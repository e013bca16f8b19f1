from typing import Any

import msgspec
from django.core.management.base import CommandParser

from cardcourt.management.base import read_deck, whole_number
from cardcourt.management.lab import LabCommand, with_interval
from cards.models import Ruleset
from cards.rulesets.store import standard_ruleset
from matches.lab import designs
from matches.lab.services import USUAL_BALANCE_SERIES
from rules.errors import Refusal
from rules.legends.lab.balance import BalanceFindings


class Command(LabCommand):
    help = "Reports on a ruleset's balance, from mirror matches. It records nothing."
    usual_series = USUAL_BALANCE_SERIES

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("decks", nargs="*", metavar="DECK", help="each plays itself; the starter decks by default")
        parser.add_argument("--ruleset", type=whole_number(1, 2**31), metavar="ID", help="the standard one by default")
        super().add_arguments(parser)

    def handle(self, *args: Any, decks: list[str], ruleset: int | None, series: int, **options: Any) -> None:
        row = Ruleset.objects.filter(pk=ruleset).first() if ruleset else standard_ruleset()
        if row is None:
            raise Refusal(f"There is no ruleset with the id {ruleset}.")
        plans, seed = [read_deck(deck) for deck in decks], self.seed(options)
        experiment = designs.balance(row, plans, series=series, seed=seed, bots=options["bots"])
        found: BalanceFindings = self.run(experiment, options)
        if options["json"]:
            self.write_json({**msgspec.to_builtins(found), "seed": seed})
            return
        self.stdout.write(f"{row}: {found.series:,} mirror matches from seed {seed}.")
        flow = {
            "Home wins Game 1": with_interval(found.home_wins_first_game),
            "Home wins a Game": with_interval(found.home_wins_game),
            "The first Home team wins the Series": with_interval(found.first_home_wins_series),
            "A Game goes to overtime": with_interval(found.overtime),
            "Home wins an overtime": with_interval(found.home_wins_overtime),
            **{f"A Series lasts {length.games} Games": f"{length.share:.1%}" for length in found.lengths},
        }
        self.section("How it plays", flow)
        self.section("Series won", {it.name: f"{with_interval(it.win_rate)} {it.verdict}" for it in found.abilities})
        for title, events in (("Team Events", found.team_events), ("Player Events", found.player_events)):
            gains = {it.name: f"Game {it.game.value:+.1%}, Series {it.series.value:+.1%}" for it in events}
            self.section(f"{title}, to the drawer", gains)
