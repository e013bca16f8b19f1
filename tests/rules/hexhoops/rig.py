"""A possession on a court that is set by hand, with the dice called in advance.

Seat 0 attacks. Everyone has 10 in every stat and 6 Move, and whoever is not placed waits at the halfway line.
"""

from rules.chance import Seeded
from rules.hexhoops.court import HOOPS
from rules.hexhoops.flow.possession import half_court
from rules.hexhoops.flow.table import Table
from rules.hexhoops.house import CARDS, SCHEMES, USUAL_BOOK
from rules.hexhoops.players import STAT_NAMES, Player
from rules.hexhoops.prompts import move_answer, play_answer
from rules.hexhoops.state import Floor, Kit, Setup, State

HANDLER, MATE, GUARD, HELPER = 0, 1, 8, 9
TO_HOOP, AWAY = 0, 3
PASSES, FAILS = 10, 9  # BBIQ rolls


def out(hexes, facing=TO_HOOP, row=0):
    """Straight out from the hoop; or that hex moved by some rows, along the slant of facing 1."""
    return HOOPS[0][0] - hexes, row, facing


def setup_with(stats=None, **terms):
    usual = dict.fromkeys(STAT_NAMES, 10) | {"move": 6}
    players = tuple(Player(number, f"P{number}", usual | (stats or {}).get(number, {})) for number in range(16))
    return Setup(Kit(players, CARDS, SCHEMES), (USUAL_BOOK, USUAL_BOOK), **terms)


class Scene(Table):
    def __init__(self, placed=None, dice=(), hands=((), ()), stats=None, flow=half_court, firm=False, seed=1, **floor):
        schemes = ({"offense": "five_out", "defense": "man_to_man"}, {"offense": "horns", "defense": "pack_the_paint"})
        floor = Floor(schemes=schemes, hand_sizes=[*map(len, hands)], possession=1, firm_contests=firm, **floor)
        for spot in range(5):
            floor.poses[spot], floor.poses[8 + spot] = (-1 - spot // 2, 3 + spot, 0), (2 + spot // 2 + 1, -3 - spot, 0)
        for player, pose in ({HANDLER: out(3)} | (placed or {})).items():
            floor.poses[player] = pose
        super().__init__(setup_with(stats), State(floor, True, [[*hand] for hand in hands]), Seeded(seed), [])
        self.dice, self.ending, self._flow = [*dice], None, flow(self)
        self._advance(None)

    def roll(self, sides=20):
        assert self.dice[0] <= sides
        return self.dice.pop(0)

    def _advance(self, answers):
        try:
            self.prompts = self._flow.send(answers)
        except StopIteration as end:
            self.prompts, self.ending = (), end.value

    @property
    def asked(self):
        return self.prompts[0].kind if self.prompts else None

    def says(self, *answers):
        for prompt, answer in zip(self.prompts, answers, strict=True):
            prompt.check(answer)
        self._advance(answers)
        return self

    def plays(self, card, to=None, player=HANDLER, receiver=None):
        return self.says(play_answer(card, player, to or self.floor.pose(player), receiver))

    def moves(self, player, to):
        return self.says(move_answer(player, to))

    def reacts(self, card, to=None):
        return self.says(GUARD).plays(card, to, GUARD)

    def until(self, kind):
        """Declines everything on the way."""
        while self.asked not in (kind, None):
            self.says(*[None] * len(self.prompts))
        return self

    def rest_of_second(self):
        return self.until("offense")

    def all(self, kind):
        return [event.data for event in self.events if event.kind == kind]

    def last(self, kind):
        return self.all(kind)[-1]


class Rolled(Scene):
    """With the game's own dice."""

    roll = Table.roll

    def __init__(self, seed, placed, **scene):
        super().__init__(placed, seed=seed, **scene)


def shoots(*dice, placed=None, **scene):
    """A Fundamental Shot that nobody answers."""
    return Scene(placed, dice, **scene).plays("shot").rest_of_second()


def contested(*dice, card="shot", reaction="contest", **scene):
    """From two hexes away, by a defender who passes his BBIQ roll."""
    placed = {GUARD: out(1, AWAY), MATE: out(3, row=3)}
    receiver = MATE if card == "pass" else None
    scene = Scene(placed, (PASSES, *dice), **scene)
    return scene.plays(card, receiver=receiver).reacts(reaction).rest_of_second()
