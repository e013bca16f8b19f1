"""The pre-game, the shot clock, dead balls, fast breaks, teams, and what the events tell."""

from collections import Counter
from dataclasses import replace

import pytest

from rules.chance import Seeded
from rules.engine import SEATS, Match, Sight
from rules.errors import IllegalDecision
from rules.figures import figure
from rules.hexhoops.cards import SIDES, TYPES
from rules.hexhoops.court import HALVES, HOOPS, distance, for_attack_by
from rules.hexhoops.flow.possession import possession, pre_game
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.house import BOOKS, CARDS, SCHEMES, USUAL_BOOK
from rules.hexhoops.picture import draw
from rules.hexhoops.players import FORMULAS, STATUSES, profile
from rules.hexhoops.state import DEAD_BALL, INBOUND, LIVE_BALL
from rules.hexhoops.teams import check_book
from tests.rules.hexhoops.rig import AWAY, FAILS, GUARD, HANDLER, MATE, Scene, out, setup_with
from tests.rules.hexhoops.teams import SUBJECT, starter_players
from tests.support.events import visible_to

PICKS = ["five_out", "man_to_man"], ["horns", "two_three_zone"]


def after(restart, **scene):
    return Scene(flow=possession, restart=restart, **scene)


def test_the_higher_d20_starts_and_a_tie_is_rolled_again():
    scene = Scene(dice=[7, 7, 3, 12], flow=pre_game).says(*PICKS)
    assert (scene.floor.next_offense, [len(hand) for hand in scene.state.hands]) == (1, [8, 8])


def test_schemes_are_chosen_in_secret_from_those_brought():
    match = Match(HEX_HOOPS, setup_with(), Seeded(1))
    with pytest.raises(IllegalDecision, match="one of your Schemes"):
        match.decide(0, ["low_post", "man_to_man"])
    match.decide(0, PICKS[0])
    assert match.view(1).floor.schemes == ()
    match.decide(1, PICKS[1])
    assert match.view(1).floor.schemes[0] == {"offense": "five_out", "defense": "man_to_man"}


def test_ruling_4_each_scheme_has_five_spots_and_a_pace():
    assert Counter(scheme.side for scheme in SCHEMES.values()) == dict.fromkeys(SIDES, 4)
    for scheme in SCHEMES.values():
        assert len({spot[:2] for spot in scheme.spots} & (HALVES[0] - {HOOPS[0]})) == 5
        assert 1 <= scheme.pace <= 4


@pytest.mark.parametrize("seat", SEATS)
def test_players_take_their_schemes_spots_at_the_hoop_under_attack(seat):
    scene = after(INBOUND, next_offense=seat)
    spots = [for_attack_by(seat, spot) for spot in scene.scheme(seat).spots]
    assert [scene.floor.pose(player) for player in scene.floor.attackers] == spots
    assert (scene.floor.handler, distance(spots[0], HOOPS[seat])) == (8 * seat, 10)


def test_ruling_4_a_defender_whose_spot_is_taken_has_the_nearest_free_hex():
    def clash(table):
        table.floor.schemes = ({"offense": "low_post"}, {"defense": "two_three_zone"})
        yield from possession(table)

    floor, wanted = Scene(flow=clash, restart=INBOUND).floor, SCHEMES["two_three_zone"].spots[3]
    assert (floor.at(4), distance(floor.pose(11), wanted)) == (wanted[:2], 1)


def test_ten_seconds_without_a_basket_is_a_violation():
    scene = Scene().until(None)
    assert (len(scene.all("tick")), scene.ending) == (10, ("shot_clock", DEAD_BALL, 1))


def test_ruling_13_the_hand_is_kept_and_filled_and_discards_return_only_at_a_dead_ball():
    def start(restart):
        def flow(table):
            table.state.playbooks[0] = ["dunk"] * 3
            yield from possession(table)

        discards = [("block",) * 5, ()]
        return Scene(hands=(["layup"] * 2, []), flow=flow, restart=restart, discards=discards).until("offense")

    assert start(INBOUND).state.hands[0] == ["layup"] * 2 + ["dunk"] * 3
    scene = start(DEAD_BALL)
    assert (scene.state.hands[0][:2], len(scene.state.hands[0]), scene.floor.discards[0]) == (["layup"] * 2, 8, ())


def test_ruling_5_an_empty_hand_still_has_the_fundamentals():
    assert Scene().prompts[0].cards == ["keep_possession", "off_ball_movement", "pass", "shot"]


def test_ruling_3_a_substitution_is_made_at_a_dead_ball_and_ends_his_statuses():
    assert after(INBOUND).asked == "offense"
    scene = after(DEAD_BALL, statuses=[("ice_cold",), ("on_fire",)] + [()] * 14)
    with pytest.raises(IllegalDecision, match="only one spot"):
        scene.says([5, 5, 2, 3, 4], None)
    scene.says([5, 1, 2, 3, 4], None)
    assert (scene.floor.handler, scene.floor.poses[0], scene.floor.statuses[:2]) == (5, None, [(), ("on_fire",)])


def breaks(*dice, placed=None, **scene):
    return after(LIVE_BALL, placed=placed or {HANDLER: (-8, 0, 0)}, dice=dice, **scene).says(True)


def test_ruling_14_a_fast_break_is_a_d4_plus_pace_and_may_be_declined():
    assert breaks(2, 4).floor.actions == (2 + 3, 4 + 1)
    declined = after(LIVE_BALL).says(False)
    assert (declined.floor.actions, declined.floor.pose(HANDLER)) == ((), SCHEMES["five_out"].spots[0])


def test_ruling_27_a_coach_with_no_actions_left_only_watches():
    scene = breaks(2, 1)
    for _ in range(2):
        scene.plays("keep_possession").says(None)
    assert scene.plays("keep_possession").asked == "offense"
    assert scene.floor.actions == (2, 0)
    scene = breaks(1, 4)
    for _ in range(4):
        scene.plays("keep_possession").says(None)
    assert (scene.asked, scene.floor.actions) == ("defense", (0, 1))
    assert (scene.says(None).floor.actions, scene.floor.clock) == ((), 10)


def test_ruling_27_after_a_break_only_those_in_the_backcourt_are_reset():
    scene = breaks(1, 1, placed={MATE: out(5), HANDLER: (-8, 0, 0), GUARD: out(2)}, handler=MATE).says(None)
    floor = scene.floor
    assert [floor.pose(it) for it in (MATE, GUARD, HANDLER)] == [out(5), out(2), SCHEMES["five_out"].spots[0]]
    assert floor.handler == MATE
    assert breaks(1, 1, placed={MATE: (-8, 0, 0)}, handler=MATE).says(None).floor.handler == HANDLER


def test_ruling_2_the_first_to_the_target_wins():
    for points, winner in (([18, 20], None), ([19, 20], 0)):
        assert breaks(1, 1, 20, placed={HANDLER: out(2)}, points=points).plays("shot").floor.winner == winner


@pytest.mark.parametrize("points", [[0, 0], [0, 2]])
def test_ruling_28_coaches_who_never_shoot_still_finish(points):
    match = Match(HEX_HOOPS, setup_with(), Seeded(1))
    match.state.floor.points[:], match.state.floor.possession = points, 197
    while match.pending and match.state.floor.possession <= 200:
        seat, prompt = next(iter(match.pending.items()))
        match.decide(seat, PICKS[seat] if prompt.kind == "schemes" else None)
    (game,) = match.result().games
    assert (match.state.floor.possession, game.points[game.winner] - min(game.points)) == (
        200,
        points[1] or 1,
    )
    assert any(event.kind == "shoot_out" for event in match.events) == (points == [0, 0])


def test_the_story_names_who_hand_checked():
    scene = Scene({GUARD: out(2, AWAY)}, [FAILS]).plays("shot")
    assert [HEX_HOOPS.narrate(scene.setup, event, ["Ann", "Ben"]) for event in scene.events] == [
        "Ann plays Shot: P0.",
        "P0 is held up by a hand check from P8 (rolled 9 + 10 BBIQ, needing 20).",
    ]


def test_the_story_names_who_moved_and_who_screened_his_man():
    scene = Scene({GUARD: out(5), MATE: out(5, row=2)}, [FAILS]).plays("off_ball_movement", out(5, row=1), MATE)
    scene.says({"card": "defensive_shift", "direction": 0, "hexes": 1})
    assert [line for event in scene.events if (line := HEX_HOOPS.narrate(scene.setup, event, ["Ann", "Ben"]))] == [
        "Ann plays Off Ball Movement: P1.",
        "Ben plays Defensive Shift.",
        "P8 is caught on a screen from P1, and has half his move (rolled 9 + 10 BBIQ, needing 20).",
    ]


def test_ruling_3_a_profile_comes_from_the_back_and_stays_in_range():
    back = {"points": "25.8", "assists": "6.8", "rebounds": "9.8", "steals": "2.0", "blocks": "0.6"}
    figures = {name: figure(value) for name, value in back.items()}
    assert [*profile(figures | {"free_throws": figure(".896")}).values()] == [11, 11, 13, 11, 13, 11, 12, 13, 14, 6]
    assert profile(figures)["shot"] == 9
    for stat, formula in FORMULAS.items():
        values = {player.stats[stat] for player in starter_players()}
        assert formula.least <= min(values) < max(values) <= formula.most


def test_ruling_5_the_house_cards_cover_every_type_and_status_and_its_playbooks_are_legal():
    pool = [card for card in CARDS.values() if not card.fundamental]
    assert len(pool) >= 20
    assert ({card.type for card in pool}, {card.status for card in pool}) == ({*TYPES}, {"", *STATUSES})
    assert [check_book(book, CARDS, SCHEMES) for book in BOOKS.values()] == [[]] * len(BOOKS)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"playbook": USUAL_BOOK.playbook[1:]}, "playbook_size"),
        ({"playbook": (*USUAL_BOOK.playbook[1:], "hand_in_the_face")}, "copies"),
        ({"playbook": (*USUAL_BOOK.playbook[1:], "shot")}, "fundamental"),
        ({"playbook": (*USUAL_BOOK.playbook[1:], "alley_oop")}, "unknown_card"),
        ({"schemes": ("horns",)}, "no_defense"),
        ({"schemes": ("man_to_man",)}, "no_offense"),
        ({"schemes": ("horns", "man_to_man", "box_and_one")}, "unknown_scheme"),
    ],
)
def test_ruling_5_what_is_wrong_with_a_playbook(change, code):
    assert [problem.code for problem in check_book(replace(USUAL_BOOK, **change), CARDS, SCHEMES)] == [code]


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_the_court_is_sound_and_the_events_draw_it(seed):
    for number, match in enumerate(SUBJECT.random_play(seed)):
        state, floor = match.state, match.state.floor
        hexes = [pose[:2] for pose in floor.poses if pose]
        assert len(hexes) == len({*hexes} - {*HOOPS})
        if state.begun and number % 10 == 0:
            for seat in SEATS:
                held = [*state.hands[seat], *state.playbooks[seat], *floor.discards[seat]]
                assert sorted(held) == sorted(match.setup.books[seat].playbook)
            picture = draw(match.setup, visible_to(match.events, 0), Sight.of(0))
            assert (picture.floor, picture.hands) == (floor, [state.hands[0], None])
