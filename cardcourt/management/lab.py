"""What the lab's commands share."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from cardcourt.management.base import HomeCommand, whole_number
from matches.lab.designs import USUAL_BOTS
from matches.lab.local import run_here
from matches.models import MAX_SEED
from matches.simulation import new_seed
from rules.legends.lab.estimates import Estimate
from rules.legends.lab.experiment import Experiment

# No quota holds here: the cores are the caller's own.
LONGEST_RUN = 1_000_000


class LabCommand(HomeCommand):
    usual_series: int

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--series", type=whole_number(1, LONGEST_RUN), default=self.usual_series)
        parser.add_argument("--bots", type=_names, default=USUAL_BOTS, metavar="A,B")
        parser.add_argument("--seed", type=whole_number(0, MAX_SEED - LONGEST_RUN), help="the first Series' seed")
        parser.add_argument("--workers", type=whole_number(1, 256), help="processes; one for each core by default")
        parser.add_argument("--json", action="store_true")

    def seed(self, options: Mapping[str, Any]) -> int:
        return new_seed() if options["seed"] is None else options["seed"]

    def run(self, experiment: Experiment, options: Mapping[str, Any]) -> Any:
        return run_here(experiment, options["workers"] or settings.WORKERS)

    def section(self, title: str, rows: Mapping[str, str]) -> None:
        if rows:
            width = max(map(len, rows))
            self.stdout.write("\n".join(["", title, *(f"  {name:{width}}  {text}" for name, text in rows.items())]))


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def with_interval(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})" if estimate else "none was played"
