import pytest

from rules.errors import IllegalDecision
from rules.pickup.abilities import Ability
from rules.pickup.prompts import LOOK, swap
from tests.rules.pickup.rig import LEFT, MAKE, MIDDLE, MISS, RIGHT, Game, card
from tests.support.events import visible_to


def test_ruling_6_floor_general_helps_each_teammate_and_not_itself():
    team = [card(Ability.FLOOR_GENERAL)]
    assert [Game(team).shoot(lane, MAKE)["offense"] for lane in (LEFT, MIDDLE, RIGHT)] == [6, 7, 7]


def test_ruling_6_floor_generals_stack_beyond_ten():
    team = [card(Ability.FLOOR_GENERAL), card(Ability.FLOOR_GENERAL), card(offense=10)]
    assert Game(team).shoot(RIGHT, MAKE)["points"] == 12 - 4


def test_ruling_6_help_ends_when_the_helper_leaves():
    game = Game([card(Ability.FLOOR_GENERAL, Ability.DIMER, Ability.DEFENSIVE_ANCHOR)])
    game.shoot(LEFT, MISS)
    assert game.shoot(RIGHT, MAKE)["defense"] == 4
    shot = game.shoot(MIDDLE, MAKE)
    assert (shot["offense"], shot["zones"]) == (6, [5, 6, 7, 8])


@pytest.mark.parametrize("roll", [2, 12])
def test_ruling_6_dimer_gives_teammates_two_and_twelve(roll):
    assert [Game([card(Ability.DIMER)]).shoot(lane, roll)["points"] for lane in (LEFT, MIDDLE, RIGHT)] == [0, 2, 2]


def test_ruling_6_defensive_anchors_help_teammates_and_stack():
    anchors = [card(Ability.DEFENSIVE_ANCHOR), card(Ability.DEFENSIVE_ANCHOR), card(defense=10)]
    assert [Game(ben=anchors).shoot(lane, MAKE)["defense"] for lane in (LEFT, MIDDLE, RIGHT)] == [5, 5, 12]


def test_ruling_6_lockdown_defender_takes_seven_from_the_card_opposite_alone():
    ben = [card(Ability.LOCKDOWN_DEFENDER)]
    assert [Game(ben=ben).shoot(*shot)["points"] for shot in ((LEFT, 7), (LEFT, 8), (MIDDLE, 7))] == [0, 2, 2]


def test_ruling_7_sharpshooter_adds_two_on_a_seven_before_the_subtraction():
    ann = [card(Ability.SHARPSHOOTER)]
    assert [Game(ann).shoot(LEFT, roll)["points"] for roll in (7, 8)] == [4, 2]
    assert Game(ann, [card(defense=9)]).shoot(LEFT, 7)["points"] == 1


def test_ruling_7_sharpshooter_does_not_make_seven_a_hit():
    shot = Game([card(Ability.SHARPSHOOTER, zones="4-6")]).shoot(LEFT, 7)
    assert (shot["points"], shot["abilities"]) == (0, [])


def test_ruling_7_ankle_breaker_sets_defense_to_nothing_and_the_defender_still_leaves():
    teams = [card(Ability.ANKLE_BREAKER, Ability.SHARPSHOOTER)], [card(defense=9), card(Ability.DEFENSIVE_ANCHOR)]
    shot = Game(*teams).shoot(LEFT, 7)
    assert (shot["points"], shot["discarded"], shot["abilities"]) == (8, [3], ["sharpshooter", "ankle_breaker"])
    assert Game(*teams).shoot(LEFT, 8)["points"] == 1


def test_ruling_7_microwave_repeats_into_the_empty_lane_for_as_long_as_it_rolls_sevens():
    game = Game([card(Ability.MICROWAVE)])
    assert [game.shoot(LEFT, 7)["points"], game.answer(LEFT, 7)["points"], game.answer(LEFT, 8)["points"]] == [2, 6, 6]
    assert game.asks == (1, "turn")


def test_ruling_7_microwave_may_be_declined_and_needs_a_seven_that_scores():
    game = Game([card(Ability.MICROWAVE)])
    game.shoot(LEFT, 7)
    assert game.prompt.options == [LEFT, None]
    game.answer(None)
    assert game.asks == (1, "turn")
    locked = Game([card(Ability.MICROWAVE)], [card(Ability.LOCKDOWN_DEFENDER)])
    locked.shoot(LEFT, 7)
    assert locked.asks == (1, "turn")


def test_ruling_8_mind_games_takes_the_card_opposite_with_it():
    game = Game([card(Ability.MIND_GAMES)])
    assert game.shoot(LEFT, MISS)["abilities"] == ["mind_games"]
    assert game.court == ((None, 1, 2), (None, 4, 5))


def test_ruling_8_mind_games_does_nothing_in_an_open_lane():
    game = Game([card(Ability.MIND_GAMES)], tip_off=(2, 12))
    game.shoot(LEFT, MISS)
    assert game.shoot(LEFT, MISS)["discarded"] == [0]


def test_ruling_8_hustle_points_follows_a_teammates_miss_after_mind_games():
    game = Game([card(Ability.MIND_GAMES), card(Ability.HUSTLE_POINTS)], [card(Ability.DEFENSIVE_ANCHOR)])
    game.shoot(LEFT, MISS)
    shot = game.answer(MIDDLE, MAKE)
    assert (shot["through"], shot["defense"], game.asks) == ("hustle_points", 4, (1, "turn"))


def test_ruling_8_hustle_points_chains_and_may_be_declined():
    game = Game([card(), card(Ability.HUSTLE_POINTS), card(Ability.HUSTLE_POINTS)])
    game.shoot(LEFT, MISS)
    game.answer(RIGHT, MISS)
    assert game.prompt.options == [MIDDLE, None]
    game.answer(None)
    assert game.asks == (1, "turn")


def test_ruling_8_hustle_points_follows_no_basket_and_no_miss_of_its_own_or_of_an_opponent():
    game = Game([card(Ability.HUSTLE_POINTS)])
    for lane, roll in ((MIDDLE, MAKE), (RIGHT, MISS), (LEFT, MISS)):
        game.shoot(lane, roll)
        assert game.prompt.kind == "turn"


def test_ruling_13_a_miss_gives_one_hustle_shot():
    game = Game([card(), card(Ability.HUSTLE_POINTS), card(Ability.HUSTLE_POINTS)])
    game.shoot(LEFT, MISS)
    assert game.prompt.options == [MIDDLE, RIGHT, None]
    game.answer(MIDDLE, MAKE)
    assert game.asks == (1, "turn")


@pytest.mark.parametrize(
    ("lane", "team", "discarded"), [(LEFT, (6, 1, 2), 0), (RIGHT, (0, 1, 6), 2), (None, (0, 1, 2), 6)]
)
def test_ruling_9_spark_plug_draws_a_card_that_may_replace_any_and_the_other_is_discarded(lane, team, discarded):
    game = Game([card(Ability.SPARK_PLUG)])
    game.answer(lane)
    assert (game.court[0], game.match.state.discards, game.asks) == (team, [discarded], (0, "turn"))


def test_ruling_9_spark_plug_waits_for_its_owners_turn_and_never_fills_an_empty_lane():
    game = Game(ben=[card(Ability.SPARK_PLUG)])
    assert game.told("spark_plug") == []
    game.shoot(MIDDLE, MAKE)
    assert (game.asks, game.prompt.options) == ((1, "substitute"), [LEFT, RIGHT, None])


def test_ruling_9_ruling_13_each_spark_plug_draws_once_and_one_a_turn_as_its_owner_chooses():
    game = Game([card(Ability.SPARK_PLUG), card(Ability.SPARK_PLUG)])
    game.answer(MIDDLE)
    for bens_lane, drawn_so_far in ((LEFT, [1]), (MIDDLE, [1, 0])):
        game.answer(None)
        assert [one["card"] for one in game.told("spark_plug")] == drawn_so_far
        game.shoot(RIGHT, MAKE)
        game.shoot(bens_lane, MISS)
    assert game.asks == (0, "turn")


def test_ruling_9_a_spark_plug_that_comes_on_draws_next_turn():
    game = Game([card(Ability.SPARK_PLUG)], pile=[card(Ability.SPARK_PLUG), card()])
    game.answer(LEFT)
    game.shoot(RIGHT, MAKE)
    game.shoot(LEFT, MISS)
    assert [(one["card"], one["drawn"]) for one in game.told("spark_plug")] == [(0, 6), (6, 7)]


def test_ruling_5_with_no_pile_spark_plug_waits_for_a_discard():
    game = Game([card(Ability.SPARK_PLUG, Ability.HIGH_IQ)], pile=[])
    assert game.offers("look") == []
    game.shoot(RIGHT, MAKE)
    game.shoot(LEFT, MISS)
    game.answer(False)
    assert game.told("shuffled") == [{"pile": 2}]
    assert game.asks == (0, "substitute")


def test_ruling_10_the_specialist_swaps_with_a_teammate_once_before_the_shot():
    game = Game([card(Ability.PICK_AND_ROLL)])
    assert game.offers("swap") == [swap(0, 1), swap(0, 2)]
    game.answer(swap(0, 2))
    assert (game.court[0], game.offers("swap")) == ((2, 1, 0), [])
    game.shoot(LEFT, MAKE)
    game.shoot(MIDDLE, MISS)
    assert game.offers("swap") == [swap(0, 2), swap(1, 2)]


def test_ruling_10_it_never_moves_into_an_empty_lane():
    game = Game(ben=[card(Ability.PICK_AND_ROLL)])
    game.shoot(MIDDLE, MAKE)
    assert game.offers("swap") == [swap(0, 2)]


def test_ruling_10_there_is_no_swap_between_shots():
    game = Game([card(), card(Ability.PICK_AND_ROLL, Ability.HUSTLE_POINTS)])
    game.shoot(LEFT, MISS)
    with pytest.raises(IllegalDecision):
        game.answer(swap(1, 2))


def test_ruling_13_two_specialists_make_one_swap_and_two_high_iqs_one_look():
    game = Game([card(Ability.PICK_AND_ROLL, Ability.HIGH_IQ)] * 2)
    for answer in (swap(0, 2), LOOK, "top"):
        game.answer(answer)
    assert game.prompt.options == game.offers("shoot")


@pytest.mark.parametrize(("place", "drawn"), [("top", 6), ("bottom", 7)])
def test_ruling_11_high_iq_may_come_before_spark_plug_and_then_not_again(place, drawn):
    game = Game([card(Ability.HIGH_IQ), card(Ability.SPARK_PLUG)])
    game.answer(True)
    assert game.prompt.about["card"] == 6
    game.answer(place)
    assert game.prompt.about["card"] == drawn
    assert (game.match.state.pile[0] == 6) == (place == "bottom")
    game.answer(None)
    assert game.offers("look") == []


def test_ruling_11_high_iq_may_come_after_spark_plug_and_again_next_turn():
    game = Game([card(Ability.HIGH_IQ), card(Ability.SPARK_PLUG)])
    for answer in (False, None, LOOK, "top"):
        game.answer(answer)
    game.shoot(RIGHT, MAKE)
    assert game.offers("look") == []
    game.shoot(LEFT, MISS)
    assert game.offers("look") == [LOOK]


def test_ruling_11_ruling_14_the_look_is_private_but_the_move_and_a_spark_plugs_card_are_not():
    game = Game([card(Ability.HIGH_IQ), card(Ability.SPARK_PLUG)])
    start = len(game.match.events)
    game.answer(True)
    game.answer("bottom")
    assert [(event.kind, event.data) for event in visible_to(game.match.events[start:], 1)] == [
        ("look", {"seat": 0}),
        ("top_card", {"seat": 0, "place": "bottom"}),
        ("spark_plug", {"seat": 0, "card": 1, "drawn": 7}),
    ]
