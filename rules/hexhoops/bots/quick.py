from collections.abc import Sequence

from rules.chance import Stream
from rules.hexhoops.attempts import roll_in_play, skill_in_play
from rules.hexhoops.bots import defense, offense
from rules.hexhoops.bots.reasons import reason_for
from rules.hexhoops.bots.values import ball_value, shot_value
from rules.hexhoops.cards import SHOT
from rules.hexhoops.court import distance, points_from, step
from rules.hexhoops.players import STATUSES
from rules.hexhoops.prompts import Lineup, Move, Play, Schemes
from rules.hexhoops.view import View
from rules.prompts import Answer, Choose, Prompt

RUNNING_PACE = 3
STATUS_WORTH = 0.1


class QuickBot:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def __call__(self, prompt: Prompt, view: View, /) -> Answer:
        attacking = prompt.seat == view.floor.offense
        match prompt:
            case Play(kind="offense"):
                return offense.choose_play(view, prompt.cards, self._stream)
            case Play(kind="defense"):
                return defense.choose_movement(view, prompt.cards)
            case Play(player=int(defender)):
                return defense.best_reaction(view, defender)[1]
            case Move():
                return (offense if attacking else defense).choose_move(view, prompt.players, prompt.move)
            case Choose(kind="react"):
                return defense.choose_reactor(view, prompt.options[1:])
            case Choose(kind="highlight"):
                return _highlight(view, prompt.options[1:], attacking)
            case Choose(kind="fast_break"):
                return _should_run(view)
            case Choose(kind="stumble"):
                handler = view.floor.pose(view.floor.handler)
                return max(prompt.options, key=lambda way: distance(step(handler, way), view.floor.hoop))
            case Lineup():
                return _substitute(view, prompt)
            case Schemes():
                return prompt.random_answer(self._stream)
        return None

    def explain(self, prompt: Prompt, view: View, answer: Answer, /) -> str:
        return reason_for(prompt, view, answer)


def _highlight(view: View, keys: Sequence[str], attacking: bool) -> str | None:
    if not keys:
        return None
    floor, now = view.floor, defense.value_of(view, roll_in_play(view))
    seconds = skill_in_play(view).seconds
    # The second that it uses up matters only to an offense that means to go on.
    lost = 0 if skill_in_play(view).skill == SHOT else ball_value(view, seconds) - ball_value(view, seconds + 1)

    def gain(key: str) -> float:
        card = view.kit.cards[key]
        roll = roll_in_play(view, [card])
        if card.becomes:
            points = points_from(floor.pose(floor.handler), floor.offense)
            return shot_value(roll, points, ball_value(view, seconds + 1)) - now
        change = defense.value_of(view, roll) - now - lost
        return (change if attacking else -change) + STATUS_WORTH * bool(card.status)

    best = max(keys, key=gain)
    return best if gain(best) > STATUS_WORTH else None


def _should_run(view: View) -> bool:
    """With a running Scheme, or when at most two defenders are nearer the hoop than the ball is."""
    floor = view.floor
    hexes = distance(floor.pose(floor.handler), floor.hoop)
    back = sum(distance(floor.pose(defender), floor.hoop) < hexes for defender in floor.defenders)
    return view.scheme(floor.offense).pace >= RUNNING_PACE or back <= 2


def _substitute(view: View, prompt: Lineup) -> list[int] | None:
    """Each spot goes to its starter, unless his statuses have made him worse than the best man on the bench."""
    lineup, starters = [*view.floor.lineups[prompt.seat]], prompt.players

    def worth(player: int) -> int:
        statuses = (STATUSES[key] for key in view.floor.statuses[player])
        return sum(view.kit.players[player].stats.values()) + sum(2 * it.change * len(it.stats) for it in statuses)

    for spot, player in enumerate(lineup):
        bench = [other for other in starters if other not in lineup]
        relief = starters[spot] if starters[spot] in bench else max(bench, key=worth)
        if worth(relief) > worth(player):
            lineup[spot] = relief
    return None if tuple(lineup) == view.floor.lineups[prompt.seat] else lineup
