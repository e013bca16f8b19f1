"""Bench contests. They use printed figures, so each outcome is certain once the players are known."""

from rules.legends.bots.sizing_up import bench, five_figures
from rules.legends.bots.strong.reading import Advice, Reading
from rules.legends.cards import FIVE_STATS, PlayerCard, Stat
from rules.prompts import Choose


def _margins(own: PlayerCard, other: PlayerCard) -> list[float]:
    pairs = zip(five_figures(own.back), five_figures(other.back), strict=True)
    return [(mine - theirs) / (mine + theirs + 1) for mine, theirs in pairs]


def _prevails(own: PlayerCard, other: PlayerCard, *, names_the_stat: bool, wins_a_tie: bool) -> bool:
    margin = (max if names_the_stat else min)(_margins(own, other))
    return margin > 0 or (margin == 0 and wins_a_tie)


def sixth_man_scores(drawer: Reading) -> bool:
    """Whether the drawer has a bench player whom nobody on the other bench can hold."""
    ours, theirs = ([team.cards[player] for player in bench(team)] for team in (drawer.own, drawer.other))
    return any(all(_prevails(one, it, names_the_stat=True, wins_a_tie=False) for it in theirs) for one in ours)


def bench_player(prompt: Choose, reading: Reading) -> Advice:
    overtime = prompt.kind == "overtime_player"
    names_the_stat = reading.home if overtime else prompt.kind == "sixth_man"
    wins_a_tie = reading.home if overtime else not names_the_stat
    rivals = [reading.other.cards[one] for one in (bench(reading.other) if prompt.about is None else [prompt.about])]

    def beaten(player: int) -> int:
        card = reading.own.cards[player]
        return sum(_prevails(card, rival, names_the_stat=names_the_stat, wins_a_tie=wins_a_tie) for rival in rivals)

    best = max(prompt.options, key=beaten)
    name, count = reading.name(best), beaten(best)
    some = "anyone" if count == len(rivals) else f"{count} of the {len(rivals)}"
    whom = rivals[0].name if len(rivals) == 1 else f"{some} on their bench"
    if not count:
        return Advice(best, f"Nobody on your bench is likely to win this, so {name} will do as well as any.")
    if names_the_stat:
        return Advice(best, f"You name the stat, and {name} has one that takes {whom}.")
    return Advice(best, f"They name the stat, and {name} holds {whom} in all five.")


def name_stat(prompt: Choose, reading: Reading) -> Advice:
    own, other = reading.own.cards[prompt.about[reading.seat]], reading.other.cards[prompt.about[1 - reading.seat]]
    margins = _margins(own, other)
    stat = FIVE_STATS[margins.index(max(margins))]
    standing = "is furthest ahead of" if max(margins) > 0 else "comes closest to"
    return Advice(stat.value, f"{own.name} {standing} {other.name} in {stat.label}.")


def shooter(prompt: Choose, reading: Reading) -> Advice:
    best = max(prompt.options, key=lambda player: reading.own.cards[player].back.get(Stat.FREE_THROWS, 0))
    return Advice(best, f"Nobody on your bench has a better FT% than {reading.name(best)}.")
