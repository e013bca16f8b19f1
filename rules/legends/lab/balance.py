"""How a ruleset plays, from mirror matches. Abilities and events fall at random, so what follows is their doing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules.chance import Seeded
from rules.engine import SEATS, Bot, Match, play_out
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.lab.estimates import Estimate, above, share, share_if_tried
from rules.legends.lab.experiment import Counts, OneRound, Played, winner_of
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.ruleset import MOST_GAMES, WINS_NEEDED
from rules.legends.state import Setup
from rules.legends.team_events import TEAM_EVENTS, TRADE_REQUEST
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
    as_home: Estimate | None
    as_visitor: Estimate | None
    series: Estimate


@dataclass(frozen=True, slots=True)
class BalanceFindings:
    """An ability or an event is listed once it has come up."""

    series: int
    home_wins_first_game: Estimate  # Home is chosen by chance only in this one
    home_wins_game: Estimate
    first_home_wins_series: Estimate
    overtime: Estimate
    home_wins_overtime: Estimate | None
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

        def gain(key: str, usual: float) -> Estimate | None:
            return above(won(key), usual) if counts[key] else None

        def events(names: Mapping[str, str]) -> list[EventWorth]:
            rows = [
                EventWorth(
                    key,
                    name,
                    above(won(f"event/{key}/home", f"event/{key}/away"), 0.5),
                    gain(f"event/{key}/home", home.value),
                    gain(f"event/{key}/away", 1 - home.value),
                    above(won(f"event/{key}/series"), 0.5),
                )
                for key, name in names.items()
                if counts[f"event/{key}/series"]
            ]
            return sorted(rows, key=lambda row: -row.game.value)

        ruleset, played, home = self.setups[0].ruleset, counts["series"], won("home")
        rates = [(it, won(f"ability/{it.key}")) for it in ruleset.abilities if counts[f"ability/{it.key}"]]
        abilities = [AbilityWorth(ability.key, ability.name, rate, _verdict(rate)) for ability, rate in rates]
        return BalanceFindings(
            series=played,
            home_wins_first_game=won("first_game"),
            home_wins_game=home,
            first_home_wins_series=won("first_home"),
            overtime=share(counts["overtime"], counts["home"]),
            home_wins_overtime=share_if_tried(counts["overtime/won"], counts["overtime"]),
            mean_games=round(counts["home"] / played, 2),
            lengths=[
                Length(games, round(counts[f"length/{games}"] / played, 4))
                for games in range(WINS_NEEDED, MOST_GAMES + 1)
            ],
            abilities=sorted(abilities, key=lambda row: -row.win_rate.value),
            team_events=events({key: event.name for key, event in TEAM_EVENTS.items()}),
            player_events=events({key: event.name for key, event in PLAYER_EVENTS.items()}),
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

    champion, number, home = winner_of(match), 0, 0
    drawn: list[tuple[int, str]] = []
    hands: dict[int, list[str]] = {}
    for kind, data, _ in match.events:
        if kind == "ability":
            trial(f"ability/{data['key']}", data["seat"] == champion)
        elif kind == "game":
            number, home, drawn, hands = data["number"], data["home"], [], {}
        elif kind == "team_event" and not (data["key"] == TRADE_REQUEST.key and match.setup.format is Format.TEAM):
            # Team Mode replaces a Trade Request at once, so there it is no draw.
            drawn.append((data["seat"], data["key"]))
        elif kind == "hand":
            # As it was dealt: a redraw is a choice, and not chance.
            hands.setdefault(data["seat"], data["events"])
        elif kind == "game_won":
            trial("home", data["seat"] == home)
            if number == 1:
                trial("first_game", data["seat"] == home)
                trial("first_home", home == champion)
            if data["overtime"]:
                trial("overtime", data["seat"] == home)
            drawn += [(seat, key) for seat in SEATS for key in hands[seat]]
            for seat, key in drawn:
                trial(f"event/{key}/{'home' if seat == home else 'away'}", seat == data["seat"])
                trial(f"event/{key}/series", seat == champion)
    counts.update(["series", f"length/{match.state.game}"])
