"""How often a deck wins, against one deck or a field of them, and where."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.engine import simulate
from rules.legends.cards import POSITIONS, Stat
from rules.legends.game import LEGENDS
from rules.legends.lab.estimates import Estimate, share, share_if_tried
from rules.legends.lab.experiment import Counts, OneRound, Played, winner_of
from rules.legends.ruleset import WINS_NEEDED
from rules.legends.state import Deck, Setup
from rules.legends.win_conditions import WinCondition

SCORES = (
    *((WINS_NEEDED, lost) for lost in range(WINS_NEEDED)),
    *((won, WINS_NEEDED) for won in reversed(range(WINS_NEEDED))),
)
_OUTCOMES = ("won", "tied", "lost")


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    deck: Deck


@dataclass(frozen=True, slots=True)
class Score:
    score: tuple[int, int]
    series: int
    share: float


@dataclass(frozen=True, slots=True)
class Matchups:
    """Shares of the matchups at a position. `stat` is the printed one, under one Win Condition."""

    position: str
    won: float
    tied: float
    lost: float
    stat: Stat | None = None


@dataclass(frozen=True, slots=True)
class UnderCondition:
    name: str
    games_won: Estimate
    positions: list[Matchups]


@dataclass(frozen=True, slots=True)
class AgainstRival:
    name: str
    win_rate: Estimate


@dataclass(frozen=True, slots=True)
class OddsFindings:
    """A Win Condition or a rival is listed once it has been met."""

    series: int
    wins: tuple[int, int]
    win_rate: Estimate
    scores: list[Score]
    at_home: Estimate | None
    away: Estimate | None
    positions: list[Matchups]
    win_conditions: list[UnderCondition]
    rivals: list[AgainstRival]


@dataclass(frozen=True)
class Odds(OneRound):
    """The setup's first deck meets the rivals in turn. Seeds count up, as they do for the `play` command."""

    setup: Setup
    rivals: tuple[Rival, ...]
    series: int
    seed: int
    bots: tuple[str, str]

    def play(self, piece: int) -> Counts:
        counts: Counts = Counter()
        setups = [replace(self.setup, decks=(self.setup.decks[0], rival.deck)) for rival in self.rivals]
        for number in self.numbers(piece):
            rival = number % len(setups)
            _count(simulate(LEGENDS, setups[rival], self.seed + number, self.bots), rival, counts)
        return counts

    def findings(self, counts: Counts) -> OddsFindings:
        def won(key: str) -> Estimate | None:
            return share_if_tried(counts[f"{key}/won"], counts[f"{key}/won"] + counts[f"{key}/lost"])

        def matchups(at: int, keys: list[str], stat: Stat | None = None) -> Matchups:
            tally = [sum(counts[f"matchup/{key}/{at}/{outcome}"] for key in keys) for outcome in _OUTCOMES]
            wins, ties, losses = (round(count / (sum(tally) or 1), 4) for count in tally)
            return Matchups(POSITIONS[at], wins, ties, losses, stat)

        def under(card: WinCondition, games_won: Estimate) -> UnderCondition:
            positions = [matchups(at, [card.key], stat) for at, stat in enumerate(card.stats)]
            return UnderCondition(card.name, games_won, positions)

        played, cards = counts["series"], [card for card in self.setup.ruleset.win_conditions if card.copies]
        by_score = {(ours, theirs): counts[f"score/{ours}-{theirs}"] for ours, theirs in SCORES}
        wins = sum(count for (ours, theirs), count in by_score.items() if ours > theirs)
        rivals = [
            AgainstRival(it.name, rate) for place, it in enumerate(self.rivals) if (rate := won(f"rival/{place}"))
        ]
        conditions = [under(card, rate) for card in cards if (rate := won(f"condition/{card.key}"))]
        return OddsFindings(
            series=played,
            wins=(wins, played - wins),
            win_rate=share(wins, played),
            scores=[Score(score, count, round(count / (played or 1), 4)) for score, count in by_score.items()],
            at_home=won("home"),
            away=won("away"),
            positions=[matchups(at, [card.key for card in cards]) for at in range(len(POSITIONS))],
            win_conditions=sorted(conditions, key=lambda row: -row.games_won.value),
            rivals=sorted(rivals, key=lambda row: -row.win_rate.value),
        )


def _count(match: Played, rival: int, counts: Counts) -> None:
    keys, side, condition = ["series"], "", ""
    for kind, data, _ in match.events:
        if kind == "matchup":
            ours, theirs = data["points"]
            keys.append(f"matchup/{condition}/{data['position']}/{'won' if ours else 'lost' if theirs else 'tied'}")
        elif kind == "game":
            side = "away" if data["home"] else "home"
        elif kind == "win_condition":
            condition = data["key"]
        elif kind == "game_won":
            outcome = "lost" if data["seat"] else "won"
            keys += f"{side}/{outcome}", f"condition/{condition}/{outcome}"
    own, other = match.state.teams
    keys += f"score/{own.wins}-{other.wins}", f"rival/{rival}/{'lost' if winner_of(match) else 'won'}"
    counts.update(keys)
