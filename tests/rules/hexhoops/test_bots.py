from rules.chance import Seeded, Stream
from rules.engine import SEATS, Match, simulate
from rules.hexhoops.bots.quick import QuickBot
from rules.hexhoops.court import distance
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.result import box_score
from rules.hexhoops.view import view
from tests.rules.hexhoops.rig import AWAY, GUARD, HANDLER, MATE, Scene, out
from tests.rules.hexhoops.teams import lakers_and_celtics


def advice(scene):
    bot, (prompt,) = QuickBot(Stream("bot")), scene.prompts
    seen = view(scene.setup, scene.state, prompt.seat)
    answer = bot(prompt, seen)
    return answer, bot.explain(prompt, seen, answer)


def test_quick_screens_the_defender_on_the_ball():
    scene = Scene({HANDLER: out(8), GUARD: out(6, AWAY), MATE: out(7, row=4)})
    answer, why = advice(scene.plays("off_ball_movement", player=2).says(None))
    assert scene.says(answer).floor.screens == ((MATE, GUARD),)
    assert why == "P1 screens P8, to make him late to the ball."


def test_quick_passes_from_beyond_a_thiefs_reach():
    placed = {HANDLER: out(9, row=1), GUARD: out(9, 1, row=-4), MATE: out(2, row=1)}
    scene = Scene(placed, [20], stats={HANDLER: {"shot": 5}, GUARD: {"steal": 14}}, clock=2)
    answer, why = advice(scene)
    assert (answer["card"], why[:29]) == ("pass", "P1 should have a better look.")
    assert distance(answer["to"], scene.floor.pose(GUARD)) > 5


def test_quick_plays_basketball_gives_its_reasons_and_the_box_score_adds_up():
    match, bot = Match(HEX_HOOPS, lakers_and_celtics(), Seeded(1)), QuickBot(Stream("bot"))
    while match.pending:
        seat, prompt = next(iter(match.pending.items()))
        answer = bot(prompt, seen := match.view(seat))
        assert bot.explain(prompt, seen, answer).endswith(".")
        match.decide(seat, answer)
    for side, points in zip(box_score(match.setup, match.events), match.result().games[0].points, strict=True):
        totals = side.totals
        assert points == 2 * totals["shots_made"] + totals["threes_made"] + totals["free_throws_made"]
        assert points == sum(line.figures["points"] for line in side.lines)
    for name in ("passes", "assists", "rebounds", "turnovers"):
        assert sum(totals[name] for totals in match.result().games[0].details["totals"]) >= 3
    pressures = {event.data["pressure"] for event in match.events if event.kind == "attempt"}
    assert pressures == {"open", "guarded", "contested"}


def test_quick_beats_random_from_either_seat():
    for seat in SEATS:
        bots = ["random", "quick"] if seat else ["quick", "random"]
        assert simulate(HEX_HOOPS, lakers_and_celtics(11), 2, bots).result().winner == seat
