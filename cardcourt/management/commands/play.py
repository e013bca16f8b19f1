from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import CommandParser

from accounts.gms import house_gm
from cardcourt.management.base import HomeCommand, read_deck, whole_number
from matches.archive import result_json
from matches.games import DEFAULT_GAME, hosted
from matches.models import MAX_SEED, Series
from matches.recording import Entrant
from matches.simulation import new_seed, play_now
from rules.errors import Refusal

MOST_SERIES = 1_000_000


def key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” is not of the form KEY=VALUE, such as format=drafted")
    return key.strip(), value.strip()


class Command(HomeCommand):
    help = "Plays exhibitions between bots, and records them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("decks", nargs="*", metavar="DECK", help="two deck lists or ids; starter decks by default")
        parser.add_argument("--game", default=DEFAULT_GAME)
        parser.add_argument("--seed", type=whole_number(0, MAX_SEED - MOST_SERIES), help="the first Series' seed")
        parser.add_argument("--series", type=whole_number(1, MOST_SERIES), default=1)
        parser.add_argument("--bots", metavar="A,B", help="the game's usual bot by default")
        parser.add_argument("--no-abilities", action="store_true")
        parser.add_argument("--option", type=key_and_value, action="append", default=[], metavar="KEY=VALUE")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each Series")

    def handle(self, *args: Any, decks: list[str], seed: int | None, **options: Any) -> None:
        game = hosted(options["game"])
        bots = [name.strip() for name in options["bots"].split(",")] if options["bots"] else [game.default_bot] * 2
        if len(bots) != 2:
            raise Refusal("Name two bots, such as --bots quick,random.")
        if len(decks) not in (0, 2):
            raise Refusal("Give two decks, or none to use the starter decks.")
        if decks and not game.uses_decks:
            raise Refusal(f"{game.rules.name} is played without decks.")
        if options["no_abilities"] and not game.about.abilities_name:
            raise Refusal(f"{game.rules.name} has no abilities to leave out.")
        plans = [read_deck(deck) for deck in decks] or (game.starter_decks() if game.starter_decks else (None, None))
        house = house_gm()
        entrants = [Entrant(house, plan, bot) for plan, bot in zip(plans, bots, strict=True)]
        first = new_seed() if seed is None else seed
        seeds = range(first, first + options["series"])
        abilities, chosen = not options["no_abilities"], dict(options["option"])
        for series in play_now(game, entrants, seeds, abilities=abilities, options=chosen):
            if options["json"]:
                self.write_json({"id": series.pk, **result_json(series)})
            else:
                self.describe(series)

    def describe(self, series: Series) -> None:
        winner, loser = sorted(series.seats.all(), key=lambda seat: -seat.wins)
        names = [seat.deck_name or f"Seat {seat.number}" for seat in series.seats.all()]
        one_game = hosted(series.game).scoring.wins == 1
        score = series.games.values_list("points_0", "points_1").get() if one_game else (winner.wins, loser.wins)
        self.stdout.write(
            f"Series {series.pk}, seed {series.seed}: {names[winner.number]} ({winner.bot}) beat "
            f"{names[loser.number]} ({loser.bot}) {max(score)}-{min(score)}"
        )
