"""A bot that plays each Game by searching it to the end, and searches the draft too."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from statistics import fmean

from rules.chance import Stream
from rules.pickup.abilities import Ability
from rules.pickup.bots.outlook import outlook, unseen_help
from rules.pickup.bots.quick import QuickBot, court_after
from rules.pickup.bots.search import Move, Search, end_of_turn
from rules.pickup.court import LANES, lanes_of, placed
from rules.pickup.view import View
from rules.prompts import Answer, Choose

# Chances this close are equal, as far as the search can tell.
_CLOSE = 1e-4


class StrongBot(QuickBot):
    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._search: Search | None = None

    def turn(self, prompt: Choose, view: View) -> Answer:
        search, seat = self._search_of(view), prompt.seat

        def moves(option: Answer) -> list[Move]:
            if option["action"] == "shoot":
                return [search.shot(view.court, seat, LANES.index(option["lane"]))]
            court = court_after(option, view.court, seat)
            return [search.shot(court, seat, lane) for lane in lanes_of(court[seat])]

        options = [option for option in prompt.options if option["action"] != "look"]
        return self._best(options, moves, super().turn(prompt, view), prompt, view)

    def substitute(self, prompt: Choose, view: View) -> Answer:
        search, seat, drawn = self._search_of(view), prompt.seat, prompt.about["card"]

        def moves(name: str | None) -> list[Move]:
            return [
                search.turn(view.court if name is None else placed(view.court, seat, LANES.index(name), drawn), seat)
            ]

        return self._best(prompt.options, moves, super().substitute(prompt, view), prompt, view)

    def extra_shot(self, prompt: Choose, view: View) -> Answer:
        search, court, seat = self._search_of(view), view.court, prompt.seat

        def moves(name: str | None) -> list[Move]:
            return [end_of_turn(court, seat) if name is None else search.shot(court, seat, LANES.index(name))]

        return self._best(prompt.options, moves, super().extra_shot(prompt, view), prompt, view)

    def pick(self, prompt: Choose, view: View) -> Answer:
        """Tries every order of the picks that remain, and judges the two teams over every way that they could meet."""

        @cache
        def judged(own: frozenset[int], other: frozenset[int], pool: frozenset[int]) -> float:
            """The outlook of the side whose pick it is."""
            if pool:
                return max(-judged(other, own | {card}, pool - {card}) for card in pool)
            meetings = fmean(outlook(view.cards, (tuple(own), order), 0) for order in permutations(other))
            helps = [sum(unseen_help(view.cards[card], _NOT_ON_THE_COURT) for card in team) for team in (own, other)]
            return meetings + helps[0] - helps[1]

        own, other, pool = map(frozenset, (view.hands[prompt.seat], view.hands[1 - prompt.seat], view.pool))
        return min(prompt.options, key=lambda card: round(judged(other, own | {card}, pool - {card}), 6))

    def _search_of(self, view: View) -> Search:
        self._search = self._search or Search(view.cards)
        return self._search

    def _best(
        self,
        options: Sequence[Answer],
        moves: Callable[[Answer], list[Move]],
        usual: Answer,
        prompt: Choose,
        view: View,
    ) -> Answer:
        """The rule of thumb's answer, unless another wins more often."""
        if len(options) == 1:
            return usual
        search = self._search_of(view)
        chances = [
            max(search.chance_of_winning(move, prompt.seat, view.points) for move in moves(option))
            for option in options
        ]
        if chances[options.index(usual)] > max(chances) - _CLOSE:
            return usual
        return options[chances.index(max(chances))]


_NOT_ON_THE_COURT = (Ability.SPARK_PLUG, Ability.PICK_AND_ROLL)
