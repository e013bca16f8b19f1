from collections import Counter
from functools import cache
from itertools import product

import pytest

from rules.chance import Stream
from rules.engine import simulate
from rules.pickup.abilities import Ability
from rules.pickup.bots.search import Search
from rules.pickup.court import after_make, after_miss, lanes_of, lanes_with, next_to_shoot, shot_from, swapped, swaps
from rules.pickup.game import PICKUP
from rules.pickup.prompts import LOOK, shoot, swap
from tests.rules.pickup.rig import MIDDLE, Game, card, random_card, random_setup

BOTS = pytest.mark.parametrize("bot", ["quick", "strong"])


def advice(bot, game):
    return PICKUP.bots[bot](Stream("bot"))(game.prompt, game.match.view(game.prompt.seat))


def plain_chance(cards, court, seat, lead):
    """Seat 0's chance, by trying every choice and all 36 rolls for 16 shots."""

    @cache
    def turn(court, seat, lead, left):
        if seat is None or not left:
            return 0.5 if lead == 0 else float(lead > 0)
        courts = [court, *(swapped(court, seat, *lanes) for lanes in swaps(cards, court[seat]))]
        return (min if seat else max)(
            shot(one, seat, lane, lead, left) for one in courts for lane in lanes_of(one[seat])
        )

    @cache
    def outcomes(court, seat, lane):
        taken, rolls = shot_from(cards, court, seat, lane), Counter()
        for total in map(sum, product(range(1, 7), repeat=2)):
            points = taken.points(total)
            after = after_make(court, seat, lane) if points else after_miss(cards, court, seat, lane)
            again = [] if points else lanes_with(cards, after[seat], Ability.HUSTLE_POINTS)
            if points and total == 7 and lane in lanes_with(cards, after[seat], Ability.MICROWAVE):
                again = [lane]
            rolls[after, tuple(again), -points if seat else points] += 1
        return rolls.items()

    @cache
    def shot(court, seat, lane, lead, left):
        rolls = outcomes(court, seat, lane)
        return sum(ways * then(after, seat, again, lead + gain, left - 1) for (after, again, gain), ways in rolls) / 36

    @cache
    def then(court, seat, again, lead, left):
        extra = [shot(court, seat, lane, lead, left) for lane in again if left]
        return (min if seat else max)([turn(court, next_to_shoot(court, seat), lead, left), *extra])

    return turn(court, seat, lead, 16)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_agrees_with_trying_every_roll(seed):
    stream = Stream(f"search/{seed}")
    abilities = stream.shuffled(Ability)
    cards = [
        card(*abilities[place::4], offense=stream.roll(4), defense=stream.roll(3), zones=stream.choice(["6-8", "7-11"]))
        for place in range(4)
    ]
    court, search = ((0, 1, None), (2, None, 3)), Search(cards)
    for seat in (0, 1):
        found = search.chance_of_winning(search.turn(court, seat), 0, [1, 0])
        assert found == pytest.approx(plain_chance(cards, court, seat, 1), abs=0.002)


def test_a_lone_shooter_who_needs_three_baskets_wins_with_the_cube_of_his_chance():
    search = Search([card(offense=4)])
    chance = search.chance_of_winning(search.turn(((None,) * 3, (0, None, None)), 1), 1, [9, 0])
    assert chance == pytest.approx((20 / 36) ** 3, abs=0.001)


def test_the_same_teams_have_the_same_chance_from_either_seat():
    stream = Stream("mirror")
    cards, court = [random_card(stream, number) for number in range(6)], ((0, 1, 2), (3, 4, 5))
    search = Search(cards)
    chances = [
        search.chance_of_winning(search.turn(one, seat), seat, [0, 0]) for seat, one in enumerate([court, court[::-1]])
    ]
    assert chances[0] == pytest.approx(chances[1], abs=0.002)


@BOTS
def test_it_shoots_first_at_the_card_that_would_hurt_most(bot):
    game = Game([card(zones="4-9")] * 3, [card(offense=1), card(offense=10, zones="4-10"), card(offense=1)])
    assert advice(bot, game) == shoot(1)


@BOTS
def test_it_moves_its_seven_away_from_a_lockdown_defender(bot):
    ann = [card(Ability.PICK_AND_ROLL, Ability.SHARPSHOOTER, offense=9, zones="6-8"), card(zones="2-6, 8"), card()]
    game = Game(ann, [card(Ability.LOCKDOWN_DEFENDER), card(), card(Ability.LOCKDOWN_DEFENDER)])
    assert advice(bot, game) == swap(0, 1)


@BOTS
@pytest.mark.parametrize(("zones", "lane"), [("4-10", MIDDLE), ("2", None)])
def test_it_brings_on_a_good_card_for_its_worst_and_discards_a_poor_one(bot, zones, lane):
    game = Game([card(Ability.SPARK_PLUG), card(offense=1, zones="3-5")], pile=[card(zones=zones)])
    assert advice(bot, game) == lane


@pytest.mark.parametrize(
    ("zones", "for_itself", "for_the_opponent"), [("4-10", "top", "bottom"), ("2", "bottom", "top")]
)
def test_high_iq_keeps_a_good_card_for_its_own_spark_plug_and_from_the_opponents(zones, for_itself, for_the_opponent):
    pile = [card(zones=zones), *[card()] * 4]
    game = Game([card(Ability.HIGH_IQ, Ability.SPARK_PLUG)], pile=pile)
    game.answer(advice("quick", game))
    assert advice("quick", game) == for_itself
    game = Game([card(Ability.HIGH_IQ)], [card(Ability.SPARK_PLUG)], pile)
    assert advice("quick", game) == LOOK
    game.answer(LOOK)
    assert advice("quick", game) == for_the_opponent


def test_strong_plays_legally_with_any_deck():
    for seed in range(4):
        assert max(simulate(PICKUP, random_setup(seed), seed, ["strong", "random"]).result().score) == 2
