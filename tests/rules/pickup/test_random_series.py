"""Seeded random Series with random decks, checked after every decision."""

from collections import Counter
from math import sqrt

from rules.engine import Sight
from rules.pickup.picture import draw
from rules.pickup.state import Format
from rules.pickup.zones import ROLLS, TOTALS, ways
from tests.rules.pickup.rig import SUBJECT
from tests.support.events import visible_to


def test_every_card_is_in_one_place_and_every_prompt_and_ability_comes_up():
    kinds, called = set(), set()
    for seed in range(60):
        for match in SUBJECT.random_play(seed):
            state = match.state
            on_court = [card for side in state.court for card in side if card is not None]
            everywhere = state.pile + state.discards + state.pool + state.hands[0] + state.hands[1] + on_court
            assert sorted(everywhere) == list(range(len(match.setup.cards)))
            kinds |= {prompt.kind for prompt in match.pending.values()}
        called |= {key for event in match.events if event.kind == "shot" for key in event.data["abilities"]}
    assert kinds == {
        "pick", "place", "turn", "look_first", "top_card", "spark_plug", "substitute", "microwave", "hustle_points"
    }  # fmt: skip
    assert called == {"sharpshooter", "ankle_breaker", "mind_games"}


def test_the_picture_drawn_from_a_seats_events_agrees_with_its_view_and_names_no_hidden_card():
    for seed in range(20):
        for match in SUBJECT.random_play(seed):
            seat, state = seed % 2, match.state
            picture, view = draw(match.setup, visible_to(match.events, seat), Sight.of(seat)), match.view(seat)
            assert (picture.court, tuple(picture.points), picture.pile) == (view.court, view.points, view.pile_size)
            hidden = set(state.pile) - {picture.seen}
            if match.setup.format is Format.DEALT and picture.drawn is None:
                hidden |= set(state.hands[1 - seat])
            assert not hidden & set(picture.cards)
            assert picture.seen is None or match.pending[seat].kind == "top_card"


def test_the_shots_fall_as_two_dice_do():
    shots = [event.data for seed in range(400) for event in SUBJECT.played(seed).events if event.kind == "shot"]

    def agrees(count, chances):
        return abs(count - sum(chances)) < 3.5 * sqrt(sum(chance * (1 - chance) for chance in chances))

    rolled = Counter(sum(shot["dice"]) for shot in shots)
    assert len(shots) > 5000
    assert all(agrees(rolled[total], [ways([total]) / ROLLS] * len(shots)) for total in TOTALS)
    assert agrees(sum(shot["points"] > 0 for shot in shots), [ways(shot["zones"]) / ROLLS for shot in shots])
