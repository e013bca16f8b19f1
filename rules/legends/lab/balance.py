"""How a ruleset plays, from mirror matches. Abilities and events fall at random, so what follows is their doing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules.chance import Seeded
from rules.engine import SEATS, Bot, Match, play_out
from rules.legends.game import LEGENDS
from rules.legends.lab.experiment import Counts, Estimate, OneRound, Played, above, share, winner_of
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.ruleset import MOST_GAMES, WINS_NEEDED
from rules.legends.state import Setup
from rules.legends.team_events import TEAM_EVENTS
from rules.legends.view import View
from rules.prompts import Answer, Choose, Prompt

FAIR = (0.46, 0.54)


@dataclass(frozen=True, slots=True)
class Length:
    games: int
    share: float


@dataclass(frozen=True, slots=True)
class AbilityWorth:
    key: str
    name: str
    win_rate: Estimate  # of Series, against the other abilities
    verdict: str  # `fair`, `strong` or `weak`; or `unsure` while its interval straddles an end of FAIR


@dataclass(frozen=True, slots=True)
class EventWorth:
    """What drawing it adds to a GM's chance, over an average draw."""

    key: str
    name: str
    game: Estimate
    as_home: Estimate
    as_visitor: Estimate
    series: Estimate


@dataclass(frozen=True, slots=True)
class BalanceFindings:
    series: int
    home_wins_game: Estimate
    first_home_wins_series: Estimate
    overtime: Estimate
    home_wins_overtime: Estimate
    mean_games: float
    lengths: list[Length]
    abilities: list[AbilityWorth]
    team_events: list[EventWorth]
    player_events: list[EventWorth]


@dataclass(frozen=True)
class Balance(OneRound):
    setups: tuple[Setup, ...]  # taken in turn; each has one deck on both sides
    series: int
    seed: int
    bots: tuple[str, str]

    def play(self, piece: int) -> Counts:
        counts: Counts = Counter()
        for number in self.numbers(piece):
            chance = Seeded(self.seed + number)
            bots = [_taking_any_ability(LEGENDS.bot(name, seat, chance)) for seat, name in enumerate(self.bots)]
            _count(play_out(Match(LEGENDS, self.setups[number % len(self.setups)], chance), bots), counts)
        return counts

    def findings(self, counts: Counts) -> BalanceFindings:
        def won(*keys: str) -> Estimate:
            return share(sum(counts[f"{key}/won"] for key in keys), sum(counts[key] for key in keys))

        def events(copies: Mapping[str, int], names: Mapping[str, str]) -> list[EventWorth]:
            rows = [
                EventWorth(
                    key,
                    name,
                    above(won(f"event/{key}/home", f"event/{key}/away"), 0.5),
                    above(won(f"event/{key}/home"), home.value),
                    above(won(f"event/{key}/away"), 1 - home.value),
                    above(won(f"event/{key}/series"), 0.5),
                )
                for key, name in names.items()
                if copies.get(key)
            ]
            return sorted(rows, key=lambda row: -row.game.value)

        ruleset, played, home = self.setups[0].ruleset, counts["series"], won("home")
        rates = [(ability, won(f"ability/{ability.key}")) for ability in ruleset.abilities]
        abilities = [AbilityWorth(ability.key, ability.name, rate, _verdict(rate)) for ability, rate in rates]
        return BalanceFindings(
            series=played,
            home_wins_game=home,
            first_home_wins_series=won("first_home"),
            overtime=share(counts["overtime"], counts["home"]),
            home_wins_overtime=won("overtime"),
            mean_games=round(counts["home"] / (played or 1), 2),
            lengths=[
                Length(games, round(counts[f"length/{games}"] / (played or 1), 4))
                for games in range(WINS_NEEDED, MOST_GAMES + 1)
            ],
            abilities=sorted(abilities, key=lambda row: -row.win_rate.value),
            team_events=events(ruleset.team_events, {key: event.name for key, event in TEAM_EVENTS.items()}),
            player_events=events(ruleset.player_events, {key: event.name for key, event in PLAYER_EVENTS.items()}),
        )


def _verdict(rate: Estimate) -> str:
    least, most = FAIR
    if rate.low > most or rate.high < least:
        return "strong" if rate.low > most else "weak"
    return "fair" if least <= rate.low and rate.high <= most else "unsure"


def _taking_any_ability(bot: Bot) -> Bot:
    """The first that is dealt, so that every pair of abilities meets as often as any other."""

    def answer(prompt: Prompt, view: View) -> Answer:
        return prompt.options[0] if prompt.kind == "ability" and isinstance(prompt, Choose) else bot(prompt, view)

    return answer


def _count(match: Played, counts: Counts) -> None:
    def trial(key: str, won: bool) -> None:
        counts[key] += 1
        counts[f"{key}/won"] += won

    champion, home = winner_of(match), 0
    drawn: list[tuple[int, str]] = []
    hands: dict[int, list[str]] = {}
    for kind, data, _ in match.events:
        if kind == "ability":
            trial(f"ability/{data['key']}", data["seat"] == champion)
        elif kind == "game":
            home, drawn, hands = data["home"], [], {}
            if data["number"] == 1:
                trial("first_home", home == champion)
        elif kind == "team_event":
            drawn.append((data["seat"], data["key"]))
        elif kind == "hand":
            # As it was dealt: a redraw is a choice, and not chance.
            hands.setdefault(data["seat"], data["events"])
        elif kind == "game_won":
            trial("home", data["seat"] == home)
            if data["overtime"]:
                trial("overtime", data["seat"] == home)
            drawn += [(seat, key) for seat in SEATS for key in hands[seat]]
            for seat, key in drawn:
                trial(f"event/{key}/{'home' if seat == home else 'away'}", seat == data["seat"])
                trial(f"event/{key}/series", seat == champion)
    counts.update(["series", f"length/{match.state.game}"])
