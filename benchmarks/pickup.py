"""PICKUP with the house cards: how its bots fare against each other, how even the cards are, and how shots fall."""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from math import sqrt

from benchmarks.measuring import new_site, open_in_this_process, summary
from rules.chance import Seeded
from rules.engine import Match, simulate
from rules.pickup.game import PICKUP
from rules.pickup.state import Format, Setup, State, new_setup
from rules.pickup.zones import ROLLS, ways


def share(count: int, of: int) -> str:
    return f"{count / of:.1%} ± {1.96 * sqrt(count * (of - count) / of**3):.1%} of {of:,}"


class Mirrored(Seeded):
    """Leaves the deal unmixed, so that `mirror` decides it."""

    def stream(self, name):
        stream = super().stream(name)
        if name.startswith("deal/"):
            stream.shuffled = list
        return stream


def mirror(setup: Setup, seed: int) -> Match:
    """A Series with two copies of the deck, in each Game of which both seats are dealt the same three cards."""
    size, stream = len(setup.cards), Seeded(seed).stream("mirror")

    def stack(match: Match) -> None:
        team = stream.shuffled(range(size))[:3]
        six = [*team, *(card + size for card in team)]
        match.state.pile, match.state.discards = stream.shuffled({*range(2 * size)} - {*six}) + six, []

    return Match(PICKUP, new_setup(setup.set_name, setup.cards * 2), Mirrored(seed), State(), before_round=stack)


def bots(setup: Setup, given: argparse.Namespace) -> None:
    """Each seed is played twice, with the seats exchanged."""
    names, wins, thinking = given.bots.split(","), 0, []
    for number in range(given.series):
        seed, seat = given.seed + number // 2, number % 2
        match = mirror(setup, seed) if given.teams == "mirror" else Match(PICKUP, setup, Seeded(seed))
        players = [PICKUP.bot(names[one != seat], one, Seeded(seed)) for one in (0, 1)]
        while match.pending:
            one, prompt = next(iter(match.pending.items()))
            start = time.process_time()
            answer = players[one](prompt, match.view(one))
            if one == seat:
                thinking.append(time.process_time() - start)
            match.decide(one, answer)
        wins += match.result().winner == seat
    print(f"{given.teams}: {names[0]} beat {names[1]} in {share(wins, given.series)} Series")
    print(f"its decisions: {summary(thinking)}")


def cards(setup: Setup, given: argparse.Namespace) -> None:
    started, won, games = Counter(), Counter(), Counter()
    taken, made = Counter(), Counter()
    for seed in range(given.seed, given.seed + given.series):
        for kind, data, _ in simulate(PICKUP, setup, seed, ["quick", "quick"]).events:
            if kind == "lineups":
                teams = data["cards"]
            elif kind == "tip_off":
                first = data["seat"]
            elif kind == "shot":
                taken[ways(data["zones"])] += 1
                made[ways(data["zones"])] += data["points"] > 0
            elif kind == "tie":
                games["tied"] += 1
            elif kind == "game_won":
                started.update(teams[0] + teams[1])
                won.update(teams[data["seat"]])
                games.update(won=1, by_seat_0=data["seat"] == 0, by_first=data["seat"] == first)
    by_value, rates = defaultdict(list), {card: won[card] / started[card] for card in started}
    for card in sorted(rates, key=rates.__getitem__):
        by_value[setup.cards[card].value].append(rates[card])
        print(f"{setup.cards[card].name}: its team won {share(won[card], started[card])} Games")
    for value, shares in sorted(by_value.items()):
        print(f"Player Value {value}: {statistics.fmean(shares):.1%}")
    print(f"seat 0 won {share(games['by_seat_0'], games['won'])}")
    print(f"the first to shoot won {share(games['by_first'], games['won'])}")
    print(f"tied: {share(games['tied'], games['tied'] + games['won'])}")
    for count in sorted(taken):
        print(f"zones of {count} rolls in 36 ({count / ROLLS:.1%}): made {share(made[count], taken[count])} shots")
    expected = sum(count * shots for count, shots in taken.items()) / ROLLS / taken.total()
    print(f"all shots: made {made.total() / taken.total():.2%} of {taken.total():,}; by the dice {expected:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["bots", "cards"], default="bots")
    parser.add_argument("--bots", default="strong,random")
    parser.add_argument("--teams", choices=["mirror", *Format], default="mirror")
    parser.add_argument("--series", type=int, help="1,000 for bots and 10,000 for cards, by default")
    parser.add_argument("--seed", type=int, default=1_000_000)
    given = parser.parse_args()
    given.series = given.series or {"bots": 1_000, "cards": 10_000}[given.what]
    with new_site() as site:
        open_in_this_process(site)
        from cards.pickup.sets import HOUSE_SET, house_cards

        setup = new_setup(HOUSE_SET, house_cards(), Format.DRAFTED if given.teams == "drafted" else Format.DEALT)
        {"bots": bots, "cards": cards}[given.what](setup, given)


if __name__ == "__main__":
    main()
