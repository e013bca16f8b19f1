"""The `strong` bot. It weighs each answer by the Games that it expects to win: this one, and those still to come.

Whatever the score, each later Game is expected to matter to the Series exactly as much as this one, so they all count
alike. The bot draws on no chance, and its work is bounded by counts and never by the clock. It keeps to arithmetic
that IEEE 754 fixes to the last bit (no `exp`, `**` or `sum` of floats), so it plays the same on any machine.
"""

from collections.abc import Callable
from typing import Any

from rules.legends.bots.strong import contests, lineups, market, player_events, team_events
from rules.legends.bots.strong.reading import Advice, Reading
from rules.legends.view import View
from rules.prompts import Answer, Prompt


class StrongBot:
    _last: tuple[Prompt, View, Advice] | None = None

    def __call__(self, prompt: Prompt, view: View) -> Answer:
        advice = _advise(prompt, view)
        # A suggestion asks next for the reason, which would take as long again.
        self._last = prompt, view, advice
        return advice.answer

    def explain(self, prompt: Prompt, view: View, answer: Answer) -> str:
        """Its reason for an answer that it would give, and nothing for any other."""
        last = self._last
        advice = last[2] if last and last[0] is prompt and last[1] is view else _advise(prompt, view)
        return advice.reason if advice.answer == answer else ""


def _advise(prompt: Prompt, view: View) -> Advice:
    return _ADVISERS[prompt.kind](prompt, Reading(view, prompt.seat))


_ADVISERS: dict[str, Callable[[Any, Reading], Advice]] = {
    "ability": market.ability,
    "star": market.star,
    "free_agency": market.free_agency,
    "sit": market.sit,
    "film_room": lineups.film_room,
    "lineup": lineups.lineup,
    "rearrange": lineups.rearrange,
    "cancel_team_event": team_events.cancel,
    "force_trade": team_events.force_trade,
    "force_rest": team_events.force_rest,
    "injure": team_events.injure,
    "all_star": team_events.all_star,
    "promote": team_events.promote,
    "sign": team_events.sign,
    "substitution": team_events.substitution,
    "tactician": team_events.tactician,
    "pick_and_roll": team_events.pick_and_roll,
    "sixth_man": contests.bench_player,
    "sixth_man_reply": contests.bench_player,
    "overtime_player": contests.bench_player,
    "name_stat": contests.name_stat,
    "free_throw_shooter": contests.shooter,
    "analyst": player_events.analyst,
    "place_events": player_events.place,
    "cancel_player_event": player_events.cancel,
}
