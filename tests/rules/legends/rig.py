"""A table at the start of a Game, with its piles and its die stacked. Seat 0 visits."""

from dataclasses import replace
from types import SimpleNamespace

from rules.chance import Seeded, Stream
from rules.engine import Match
from rules.figures import figure
from rules.legends.cards import FIVE_STATS, PlayerCard, Stat
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.matchup import Working, higher, settle
from rules.legends.prompts import AssignLineup, PlaceEvents, Trade
from rules.legends.standard import STANDARD
from rules.legends.state import Deck, Setup, State, Team

VISITOR, HOME = 0, 1
PG, SG, SF, PF, C = range(5)
CONDITIONS = [condition.name for condition in STANDARD.win_conditions]


def card(ppg="10.0", apg="3.0", rpg="5.0", spg="1.0", bpg="0.5", ft="0.750", career=1000, name="Player"):
    back = dict(zip(FIVE_STATS, map(figure, (ppg, apg, rpg, spg, bpg)), strict=True))
    shooting = {Stat.FREE_THROWS: figure(ft)} if ft else {}
    return PlayerCard(0, name, back | shooting, dict.fromkeys(FIVE_STATS, figure(career)) if career else {})


def matchup(stat, own, other=None, *, events=(), their_events=(), teammates=()):
    compared, *sums, _ = settle(0, stat, ([own, *teammates], events, 0), ([other or card()], their_events, 0))
    values = tuple(Working(*it).value for it in sums)
    return SimpleNamespace(stat=compared, values=values, winner=higher(*values))


def figures(*texts):
    return tuple(map(figure, texts))


def random_setup(deck_format, seed):
    """Figures in a narrow range, so that ties happen; some cards lack FT% or a career; some decks lack a star."""
    stream = Stream(f"decks/{seed}")

    def one(key):
        averages = [f"{stream.below(most) / 2:.1f}" for most in (60, 20, 24, 5, 5)]
        extras = stream.choice([None, "0.700", "0.812"]), stream.choice([None, 500, 9000])
        return replace(card(*averages, *extras, name=f"Player {key}"), key=key)

    size = deck_format.size
    decks = (Deck(tuple(one(seat * 100 + n) for n in range(size)), stream.choice([None, 0, 3])) for seat in (0, 1))
    return Setup(deck_format, tuple(decks), STANDARD, abilities=seed % 5 != 0)


class _Loaded(Seeded):
    def __init__(self, rolls):
        super().__init__(0)
        self._rolls = iter(rolls)

    def stream(self, name):
        stream = super().stream(name)
        stream.roll = lambda: next(self._rolls)
        return stream


class Rig:
    """Players 0 to 7 are a team, 8 is on top of its Market, and all are alike unless `visitor` or `home` says not.

    Piles are given in the order drawn. Beneath them lie cards that do nothing: a Substitution that is declined, and
    a Full-Court Press that the default Win Condition (AST, PTS, PTS, REB, PTS) gives no target.
    """

    def __init__(
        self, *, team_events=(), player_events=(), conditions=(), rolls=(), visitor=None, home=None, format=Format.SET,
        both=None, visitor_team=None, home_team=None,
    ):  # fmt: skip
        decks = tuple(
            Deck(tuple((special or {}).get(place, card()) for place in range(format.size)))
            for special in (visitor, home)
        )
        teams = tuple(
            replace(Team(list(range(8)), 7, list(range(format.size - 1, 7, -1))), **(both or {}) | (own or {}))
            for own in (visitor_team, home_team)
        )
        self.state = State(
            teams,
            game=1,
            home=HOME,
            win_conditions=[0] * 5 + [CONDITIONS.index(name) for name in reversed(conditions)],
            team_events=["substitution"] * 10 + list(reversed(team_events)),
            player_events=["full_court_press"] * 24 + list(reversed(player_events)),
        )
        self.visitor, self.home = teams
        self.match = Match(LEGENDS, Setup(format, decks, STANDARD), _Loaded(rolls), self.state)
        self.asked = []

    def until(self, kind, seat=None):
        """Answers as mildly as it can until this prompt is open, and returns it."""
        while True:
            assert not self.match.over, f"{kind} was never asked"
            for prompt in self.match.pending.values():
                if prompt.kind == kind and seat in (None, prompt.seat):
                    return prompt
            self._step()

    def answer(self, kind, answer, seat=None):
        prompt = self.until(kind, seat)
        self.match.decide(prompt.seat, answer)
        return prompt

    def play_to(self, kind, count=1):
        """Plays on until `count` events of this kind have happened, and returns the last of them."""
        while len(self.told(kind)) < count:
            self._step()
        return self.told(kind)[count - 1]

    def told(self, kind):
        return [event.data for event in self.match.events if event.kind == kind]

    def _step(self):
        prompt = next(iter(self.match.pending.values()))
        self.asked.append((prompt.kind, prompt.seat))
        self.match.decide(prompt.seat, _mildest(prompt))


def _mildest(prompt):
    match prompt:
        case AssignLineup():
            first = list(prompt.eligible)[:5]
            return prompt.random_answer(Stream("rotation")) if prompt.fault(first) else first
        case PlaceEvents():
            return [spots[0] for spots in prompt.spots]
        case Trade():
            return None
        case _:
            return prompt.options[0]
