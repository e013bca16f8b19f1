"""A Game with chosen cards and chosen dice; and random decks."""

import copy

from rules.chance import Seeded, Stream
from rules.engine import Match
from rules.errors import Refusal
from rules.pickup.abilities import Ability
from rules.pickup.cards import Card, check_card
from rules.pickup.court import LANES
from rules.pickup.game import PICKUP
from rules.pickup.state import Format, State, new_setup
from rules.pickup.zones import TOTALS, parse_zones
from tests.rules.subjects import Subject

MAKE, MISS = 6, 3  # for a card with the usual zones


def card(*abilities, offense=6, defense=4, zones="5-8", name="Plain"):
    return Card(name, 1, offense, defense, parse_zones(zones), abilities)


class Loaded(Seeded):
    """Shuffles nothing, and rolls the totals that it is given."""

    def __init__(self):
        super().__init__(0)
        self.faces = []

    def load(self, *totals):
        self.faces += [face for total in totals for face in (total // 2, total - total // 2)]

    def stream(self, name):
        stream = super().stream(name)
        stream.roll, stream.shuffled = lambda: self.faces.pop(0), list
        return stream


class Game:
    """Ann, in seat 0, shoots first. A team is filled up with plain cards, and `pile` is listed from its top."""

    def __init__(self, ann=(), ben=(), pile=None, abilities=True, tip_off=(12, 2)):
        pile = [card()] * 12 if pile is None else pile
        cards = [*[*ann, *[card()] * 3][:3], *[*ben, *[card()] * 3][:3], *pile]
        self.dice = Loaded()
        self.dice.load(*tip_off)
        state = State(pile=list(reversed(range(len(cards)))))
        self.match = Match(PICKUP, new_setup("Test", cards, abilities=abilities), self.dice, state)
        self.take_the_court()

    def take_the_court(self):
        for seat in (0, 1):
            self.match.decide(seat, list(self.match.pending[seat].hand))

    @property
    def prompt(self):
        (prompt,) = self.match.pending.values()
        return prompt

    @property
    def asks(self):
        return self.prompt.seat, self.prompt.kind

    @property
    def court(self):
        """Ann's cards are 0 to 2 and Ben's 3 to 5. The pile's are from 6."""
        return self.match.state.court

    def offers(self, action):
        return [option for option in self.prompt.options if option["action"] == action]

    def answer(self, answer, roll=None):
        """Returns the last event that it caused, if that was a shot."""
        if roll:
            self.dice.load(roll)
        self.match.decide(self.prompt.seat, answer)
        return self.told("shot")[-1] if roll else None

    def shoot(self, lane, roll):
        return self.answer({"action": "shoot", "lane": lane}, roll)

    def miss_the_rest(self):
        while self.match.pending and "place" not in [prompt.kind for prompt in self.match.pending.values()]:
            self.answer(self.offers("shoot")[0], MISS)

    def told(self, kind):
        return [event.data for event in self.match.events if event.kind == kind]


def random_card(stream, number):
    while True:
        zones = tuple(sorted(stream.shuffled(TOTALS)[: 2 + stream.below(6)]))
        abilities = tuple(stream.shuffled(Ability)[: stream.below(4)])
        made = Card(f"Card {number}", None, stream.roll(10), stream.roll(10), zones, abilities)
        try:
            check_card(made)
        except Refusal:
            continue
        return made


def random_setup(seed):
    """Some decks are so small that the pile runs out in the middle of a Game."""
    stream = Stream(f"deck/{seed}")
    cards = [random_card(stream, number) for number in range(stream.choice([6, 7, 8, 13, 40]))]
    return new_setup("Random", cards, stream.choice([*Format]), abilities=seed % 10 != 9)


def with_other_secrets(state, seat, stream):
    """Mixes the pile with the hands that are face down to this seat."""
    other = copy.copy(state)
    other.pile, other.hands = list(state.pile), list(state.hands)
    for owner in {0, 1} - {seat} if state.dealt else ():
        mixed = stream.shuffled(other.pile + other.hands[owner])
        other.hands[owner], other.pile = mixed[:3], mixed[3:]
    other.pile = stream.shuffled(other.pile)
    return other


SUBJECT = Subject(PICKUP, random_setup, with_other_secrets, series=150)
LEFT, MIDDLE, RIGHT = LANES
