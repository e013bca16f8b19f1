"""Setting a lineup: Home answers the five that it sees, and the Visitor allows for that answer."""

from collections.abc import Sequence
from math import fsum
from operator import mul
from typing import NamedTuple

from rules.legends.bots.lineups import Lineup, best_total, good_lineups
from rules.legends.bots.sizing_up import STAT_PLACE, copies_left
from rules.legends.bots.strong import chances
from rules.legends.bots.strong.reading import FILM_ROOM, Advice, Reading, about
from rules.legends.cards import POSITIONS, STARTERS, Stat
from rules.legends.prompts import AssignLineup
from rules.prompts import Choose

# How far below the best, in lean, a lineup may seem at first sight and still be weighed; and how many are.
SLACK = 0.7
WEIGHED_AT_HOME, WEIGHED_AWAY = 40, 250


class _Plan(NamedTuple):
    value: float
    lean: float
    ours: Lineup
    theirs: Sequence[int]


_NO_PLAN = _Plan(float("-inf"), 0, (), ())


class _Board:
    """The lean of each of our players against each rival, at each position."""

    def __init__(self, reading: Reading, prompt: AssignLineup, rivals: Sequence[int], weights: chances.Weights) -> None:
        self.reading, self.prompt, self._settled = reading, prompt, weights is chances.SETTLED
        self._duels = {one: {rival: reading.leans(one, rival, weights) for rival in rivals} for one in prompt.eligible}
        known = reading.view.win_condition
        self.cells = self.under(known.stats) if known else self._unseen()

    def under(self, stats: Sequence[Stat]) -> list[dict[int, dict[int, float]]]:
        return [
            {one: {rival: it[STAT_PLACE[stat]] for rival, it in duels.items()} for one, duels in self._duels.items()}
            for stat in stats
        ]

    def _unseen(self) -> list[dict[int, dict[int, float]]]:
        return [
            {
                one: {rival: fsum(map(mul, shares, leans)) for rival, leans in duels.items()}
                for one, duels in self._duels.items()
            }
            for shares in self.reading.shares
        ]

    def value(self, lean: float) -> float:
        return chances.chance_from(lean + (chances.HOME_LEAN if self.reading.home else -chances.HOME_LEAN))

    def answer(self, theirs: Sequence[int]) -> _Plan:
        """The best lineup against five who are known."""
        reading, forecast, best = self.reading, self.reading.forecast, _NO_PLAN
        for lean, ours in good_lineups(self.prompt, _against(self.cells, theirs), SLACK, WEIGHED_AT_HOME):
            now = reading.chance(ours, theirs) if self._settled else self.value(lean)
            if now + forecast.at_best(ours) > best.value:
                best = max(best, _Plan(now + forecast.after(ours, reading.out_next_game), lean, ours, theirs))
        return best

    def lead(self, their_prompt: AssignLineup) -> _Plan:
        """The lineup that does best against the best answer to it."""
        forecast, best = self.reading.forecast, _NO_PLAN
        answers: list[Lineup] = []
        pg, sg, sf, pf, centre = self.cells
        for _, ours in good_lineups(self.prompt, _guarded(self.cells), SLACK, WEIGHED_AWAY):
            rows = one, two, three, four, five = pg[ours[0]], sg[ours[1]], sf[ours[2]], pf[ours[3]], centre[ours[4]]
            # An answer found to an earlier lineup usually shows, at little cost, that this one is no better.
            leans = [one[a] + two[b] + three[c] + four[d] + five[e] for a, b, c, d, e in answers]
            at_most = self.value(min(leans)) if leans else 1
            if at_most + forecast.at_best(ours) <= best.value:
                continue
            later = forecast.after(ours, self.reading.out_next_game)
            if at_most + later <= best.value:
                continue
            loss, theirs = best_total(their_prompt, [[-row[it] for it in their_prompt.eligible] for row in rows])
            if theirs not in answers:
                answers.append(theirs)
            best = max(best, _Plan(self.value(-loss) + later, -loss, ours, theirs))
        return best

    def surest(self, plan: _Plan) -> str:
        at = max(range(STARTERS), key=lambda at: self.cells[at][plan.ours[at]][plan.theirs[at]])
        return f"{self.reading.name(plan.ours[at])} at {POSITIONS[at]}"


def _against(cells: Sequence[dict[int, dict[int, float]]], theirs: Sequence[int]) -> list[list[float]]:
    return [[leans[rival] for leans in row.values()] for row, rival in zip(cells, theirs, strict=True)]


def _guarded(cells: Sequence[dict[int, dict[int, float]]]) -> list[list[float]]:
    """Each player's lean against the rivals who would trouble him most."""
    return [[fsum(sorted(leans.values())[:4]) / 4 for leans in row.values()] for row in cells]


def lineup(prompt: AssignLineup, reading: Reading) -> Advice:
    known, theirs = reading.view.win_condition, reading.other.lineup
    over = f"under {known.name}" if known else "over the Win Conditions left"
    if theirs:
        board = _Board(reading, prompt, theirs, chances.ASSIGNED)
        plan, against = board.answer(theirs), "their five"
    else:
        rivals = reading.opposite
        board = _Board(reading, prompt, rivals.eligible, chances.ASSIGNED)
        plan, against = board.lead(rivals.rotation(rivals.eligible, rivals.own.last_lineup)), "Home's best answer"
    stars = theirs and any(map(reading.stars_meet, plan.ours, theirs))
    why = ". It also sets star against star" if stars else ""
    return Advice(
        list(plan.ours),
        f"Against {against}, this lineup wins {about(board.value(plan.lean))} of Games {over}, "
        f"with {board.surest(plan)} its best matchup{why}.",
    )


def rearrange(prompt: AssignLineup, reading: Reading) -> Advice:
    if reading.home:
        board = _Board(reading, prompt, reading.other.lineup, chances.SETTLED)
        plan, against = board.answer(reading.other.lineup), "their new five"
    else:
        their_prompt = after_the_break(reading.opposite)
        board = _Board(reading, prompt, their_prompt.eligible, chances.SETTLED)
        plan, against = board.lead(their_prompt), "the best order that Home can then choose"
    return Advice(list(plan.ours), f"This order does best against {against}, led by {board.surest(plan)}.")


def after_the_break(reading: Reading) -> AssignLineup:
    """What an All-Star Break is likely to leave a team to choose from."""
    team, eligible = reading.own, reading.eligible
    for all_star in sorted(team.roster, key=lambda player: -team.cards[player].back[Stat.POINTS])[:2]:
        if all_star in eligible and len(eligible) > STARTERS:
            eligible.remove(all_star)
    return AssignLineup("rearrange", reading.seat, eligible, [one for one in team.lineup if one in eligible])


def chance_after_the_break(reading: Reading) -> float:
    home = reading if reading.home else reading.opposite
    ours, theirs = after_the_break(home.opposite), after_the_break(home)
    board = _Board(home.opposite, ours, theirs.eligible, chances.SETTLED)
    _, visitors = best_total(ours, _guarded(board.cells))
    rows = [row[player] for row, player in zip(board.cells, visitors, strict=True)]
    _, hosts = best_total(theirs, [[-row[player] for player in theirs.eligible] for row in rows])
    return reading.chance(hosts, visitors) if reading.home else reading.chance(visitors, hosts)


def film_room(_prompt: Choose, reading: Reading) -> Advice:
    theirs, view = reading.other.lineup, reading.view
    prompt = reading.rotation(reading.eligible, reading.own.last_lineup)
    board = _Board(reading, prompt, theirs or reading.opposite.eligible, chances.ASSIGNED)

    def best(cells: Sequence[dict[int, dict[int, float]]]) -> float:
        return board.value(best_total(prompt, _against(cells, theirs) if theirs else _guarded(cells))[0])

    left = copies_left(view)
    cards = zip(view.ruleset.win_conditions, left, strict=True)
    gain = fsum(copies * best(board.under(card.stats)) for card, copies in cards if copies) / sum(left)
    gain -= best(board.cells)
    if gain > reading.ability_reserve(FILM_ROOM):
        return Advice(True, f"Seeing the Win Condition adds {about(gain)} to your chance in this Game.")
    return Advice(False, f"A look would add only {about(gain)} now, and should be worth more in a later Game.")
