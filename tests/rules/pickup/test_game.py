import pytest

from rules.chance import Seeded
from rules.engine import Match
from rules.errors import IllegalDecision, Refusal
from rules.pickup.abilities import Ability
from rules.pickup.cards import Card, check_card
from rules.pickup.game import PICKUP
from rules.pickup.state import Format, State, new_setup
from rules.pickup.zones import parse_zones, show_zones
from tests.rules.pickup.rig import LEFT, MAKE, MIDDLE, MISS, RIGHT, Game, Loaded, card
from tests.support.events import visible_to


@pytest.mark.parametrize(
    ("unfit", "why"),
    [
        (card(offense=0), "Offense runs from 1 to 10"),
        (card(defense=11), "Defense runs from 1 to 10"),
        (card(name=""), "needs a name"),
        (card(zones=""), "needs Shot Zones"),
        (Card("Wide", 1, 5, 5, (7, 13)), "within 2-12"),
        (card(zones="2-12"), "could never miss"),
        (card(zones="3-11"), "could never miss"),
        (card(*list(Ability)[:4]), "up to 3 abilities"),
    ],
)
def test_ruling_1_a_card_is_refused(unfit, why):
    with pytest.raises(Refusal, match=why):
        check_card(unfit)


def test_ruling_1_a_card_that_misses_on_one_total_may_play():
    assert Game([card(zones="2-10, 12"), card(Ability.DIMER)]).shoot(LEFT, 11)["points"] == 0


@pytest.mark.parametrize(
    "text", ["5-8, 11", "11,5,6,7,8", "5 – 8; 11", "5 to 8 and 11", "5-7/8 11", "[5, 6, 7, 8, 11]"]
)
def test_shot_zones_are_read_as_people_write_them(text):
    assert show_zones(parse_zones(text)) == "5-8, 11"


@pytest.mark.parametrize("text", ["1-5", "5-13", "8-5", "five", "5.8", "5-8-11", "-5", "5-"])
def test_other_shot_zones_are_refused(text):
    with pytest.raises(Refusal, match="Shot Zones"):
        parse_zones(text)


def test_ruling_2_a_dealt_hand_is_secret_until_both_have_chosen_lanes():
    match = Match(PICKUP, new_setup("Test", [card()] * 40), Seeded(1))
    hand = list(match.pending[0].hand)
    match.decide(0, hand[::-1])
    assert [match.view(seat).hands[0] for seat in (0, 1, None)] == [tuple(hand), (), ()]
    assert [event.data["seat"] for event in visible_to(match.events, 1) if "cards" in event.data] == [1]
    match.decide(1, list(match.pending[1].hand))
    assert match.view(1).court[0] == tuple(hand[::-1])


@pytest.mark.parametrize("lanes", [[0, 0, 1], [0, 1], [0, 1, 3], [0, True, 2], [0, 1, 2, 2], "012"])
def test_ruling_2_each_card_in_hand_takes_one_lane(lanes):
    match = Match(PICKUP, new_setup("Test", [card()] * 6), Loaded(), State(pile=[5, 4, 3, 2, 1, 0]))
    with pytest.raises(IllegalDecision, match="a lane of its own"):
        match.decide(0, lanes)


def test_ruling_2_ruling_12_a_draft_is_by_turns_from_six_cards_and_the_higher_roll_picks_first():
    dice = Loaded()
    dice.load(4, 9)
    match = Match(PICKUP, new_setup("Test", [card()] * 10, Format.DRAFTED), dice)
    assert match.view(None).pool == (9, 8, 7, 6, 5, 4)
    for seat, pick in zip([1, 0, 1, 0, 1], [4, 9, 6, 5, 8], strict=True):
        match.decide(seat, pick)
    assert match.view(None).hands == [(9, 5, 7), (4, 6, 8)]


def test_ruling_12_the_top_card_may_be_dealt_to_either_seat():
    setup = new_setup("Test", [card()] * 6)
    matches = [Match(PICKUP, setup, Seeded(seed), State(pile=list(range(6)))) for seed in range(20)]
    assert {5 in match.pending[0].hand for match in matches} == {True, False}


def test_ruling_2_the_higher_roll_shoots_first_and_a_tie_is_rolled_again():
    game = Game(tip_off=(8, 8, 5, 6))
    assert game.asks == (1, "turn")
    assert game.told("tip_off") == [{"seat": 1, "rolls": [[[4, 4], [4, 4]], [[2, 3], [3, 3]]]}]


def test_a_basket_sends_off_the_defender_and_a_miss_the_shooter():
    game = Game()
    game.shoot(LEFT, MAKE)
    assert game.court == ((0, 1, 2), (None, 4, 5))
    assert game.shoot(RIGHT, MISS)["points"] == 0
    assert game.court == ((0, 1, 2), (None, 4, None))


@pytest.mark.parametrize("answer", [None, {"action": "pass"}, {"action": "shoot", "lane": LEFT}, {"action": "look"}])
def test_ruling_3_nobody_may_pass_or_shoot_from_an_empty_lane(answer):
    game = Game()
    game.shoot(LEFT, MAKE)
    with pytest.raises(IllegalDecision):
        game.answer(answer)


def test_ruling_3_a_side_with_no_cards_is_skipped_until_the_court_is_empty():
    game = Game()
    for lane, roll in ((LEFT, MAKE), (MIDDLE, MISS), (RIGHT, MAKE), (LEFT, MAKE), (LEFT, MISS), (MIDDLE, MISS)):
        game.shoot(lane, roll)
    assert (game.asks, game.told("game_won")) == ((0, "turn"), [])
    game.shoot(RIGHT, MISS)
    assert game.told("game_won") == [{"seat": 0, "points": [10, 0], "score": [1, 0]}]


@pytest.mark.parametrize(("offense", "defense", "points"), [(9, 2, 7), (5, 4, 1), (5, 5, 1), (1, 10, 1)])
def test_ruling_4_a_basket_scores_offense_less_defense_and_at_least_one(offense, defense, points):
    assert Game([card(offense=offense)], [card(defense=defense)]).shoot(LEFT, MAKE)["points"] == points


def test_ruling_4_an_open_shot_scores_the_whole_offense():
    game = Game([card(offense=9)])
    game.shoot(LEFT, MAKE)
    game.shoot(RIGHT, MISS)
    assert game.shoot(LEFT, MAKE)["points"] == 9


def next_game(game, first):
    game.dice.load(*((2, 12) if first else (12, 2)))
    game.take_the_court()


def win(game):
    game.shoot(LEFT, MAKE)
    game.miss_the_rest()


def test_ruling_5_a_tie_is_replayed_and_not_counted_and_two_games_win():
    game = Game(pile=[card()] * 18)
    game.miss_the_rest()
    assert game.told("tie") == [{"points": [0, 0]}]
    for first in (1, 0, 1):
        next_game(game, first)
        win(game)
    result = game.match.result()
    assert (result.winner, result.score) == (1, (1, 2))
    assert [(one.points, one.details["ties"]) for one in result.games] == [((0, 2), 1), ((2, 0), 0), ((0, 2), 0)]
    assert [one["number"] for one in game.told("game")] == [1, 2, 3]
    assert sorted(one for lineup in game.told("lineups") for side in lineup["cards"] for one in side) == [*range(24)]


def test_ruling_5_the_discards_are_shuffled_in_when_the_pile_is_short():
    game = Game(pile=[card()] * 5)
    win(game)
    assert game.told("shuffled") == [{"pile": 11}]
    assert (len(game.match.state.pile), game.match.state.discards) == (5, [])


@pytest.mark.parametrize(("deck", "why"), [([card()] * 5, "needs 6 cards"), ([card(zones="7")] * 9, "7 alone")])
def test_ruling_15_a_set_must_be_able_to_finish_a_game(deck, why):
    with pytest.raises(Refusal, match=why):
        new_setup("Test", deck)


def test_in_practice_no_ability_does_anything():
    ann = [card(Ability.SPARK_PLUG, Ability.SHARPSHOOTER, Ability.MICROWAVE), card(Ability.FLOOR_GENERAL)]
    game = Game(ann, [card(Ability.LOCKDOWN_DEFENDER)], abilities=False)
    assert game.shoot(LEFT, 7)["points"] == 2
    assert game.asks == (1, "turn")


def test_the_box_score_credits_each_card():
    game = Game([card(Ability.SPARK_PLUG, name="Plug")], pile=[card(offense=9, name="Sub"), *[card()] * 12])
    game.answer(LEFT)
    win(game)
    (played,) = PICKUP.read_games(game.match.setup, game.match.events)
    assert played.details["teams"][0][0] == {"name": "Plug", "substitute": False, "shots": 0, "made": 0, "points": 0}
    assert played.details["teams"][0][3] == {"name": "Sub", "substitute": True, "shots": 2, "made": 1, "points": 5}
