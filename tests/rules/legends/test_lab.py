"""The experiments, without a site."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from matches.lab.local import run_here
from rules.engine import simulate
from rules.figures import figure
from rules.legends.abilities import DEFENSIVE_GURU
from rules.legends.building import Build
from rules.legends.formats import Entry, Format, Pool, check_deck
from rules.legends.game import LEGENDS
from rules.legends.lab.balance import Balance
from rules.legends.lab.estimates import edge, share
from rules.legends.lab.improve import Improve, Round
from rules.legends.lab.odds import Odds, Rival
from rules.legends.lab.scouting import Change, Picks, Scouting, changed
from rules.legends.standard import STANDARD
from tests.rules.legends.rig import card, random_setup

QUICK = ("quick", "quick")
POOL = Pool("Set", 1)


def test_intervals_are_the_textbook_ones():
    assert [(it.low, it.high) for it in (share(81, 263), share(0, 20))] == [(0.2553, 0.3662), (0, 0.1611)]
    gain = edge(won_both=60, lost_both=40, seeds=1000)
    assert (gain.value, gain.low, gain.high) == (0.01, 0.0002, 0.0198)


def test_odds_agree_with_the_results_of_the_same_series_played_one_by_one():
    setup = random_setup(Format.TIER, 1)
    found = run_here(Odds(setup, (Rival("Them", setup.decks[1]),), 120, 7, QUICK))
    results = [simulate(LEGENDS, setup, seed, QUICK).result() for seed in range(7, 127)]
    games = [game for result in results for game in result.games]

    assert found.wins == tuple(sum(result.winner == seat for result in results) for seat in (0, 1))
    assert {row.score: row.series for row in found.scores if row.series} == Counter(it.score for it in results)
    at_home = [game.winner == 0 for game in games if game.home == 0]
    assert found.at_home == share(sum(at_home), len(at_home))
    for row in found.win_conditions:
        under = [game for game in games if game.theme == row.name]
        assert row.games_won == share(sum(game.winner == 0 for game in under), len(under))
        assert row.positions[2].lost == round(sum(game.matchups[2].points[1] > 0 for game in under) / len(under), 4)
    assert found.positions[4].won == round(sum(game.matchups[4].points[0] > 0 for game in games) / len(games), 4)


def test_the_balance_report_finds_an_ability_that_is_far_too_strong_and_tells_good_events_from_bad():
    giant = replace(DEFENSIVE_GURU, amount=figure(50))
    ruleset = replace(STANDARD, abilities=(giant, *STANDARD.abilities[:3]), win_conditions=STANDARD.win_conditions[6:9])
    setup = random_setup(Format.TEAM, 1)
    found = run_here(Balance((replace(setup, decks=(setup.decks[0],) * 2, ruleset=ruleset),), 400, 0, QUICK))

    assert (found.abilities[0].name, found.abilities[0].verdict) == ("Defensive Guru", "strong")
    assert all(160 < ability.win_rate.trials < 240 for ability in found.abilities)
    assert sum(row.games * row.share for row in found.lengths) == pytest.approx(found.mean_games, abs=0.01)
    assert found.home_wins_game.low > 0.5 > found.overtime.high
    worth = {row.key: row.game.value for row in (*found.team_events, *found.player_events)}
    assert worth["hot_hand"] > 0 > worth["load_management"]
    assert "trade_request" not in worth, "Team Mode replaces it as soon as it is drawn"


def test_the_home_advantage_is_also_given_for_game_1_where_chance_chooses_home():
    setup = replace(random_setup(Format.TIER, 1), abilities=False)
    found = run_here(Balance((setup,), 20, 0, QUICK))
    first_games = [simulate(LEGENDS, setup, seed, QUICK).result().games[0] for seed in range(20)]
    assert found.home_wins_first_game == share(sum(game.winner == game.home for game in first_games), 20)
    assert "trade_request" in [row.key for row in found.team_events]


def test_what_has_not_come_up_has_no_figure():
    setup = random_setup(Format.TIER, 1)
    found = run_here(Odds(setup, (Rival("Met", setup.decks[1]), Rival("Not yet", setup.decks[1])), 1, 7, QUICK))
    assert [row.name for row in found.rivals] == ["Met"]
    assert 3 <= len(found.win_conditions) <= 5


def scouted(count):
    """Cards that get better at everything with their number, through Tiers D, C and B."""
    cards = [
        replace(card(*(f"{(1 + number) * step:.1f}" for step in (0.6, 0.2, 0.3, 0.1, 0.1))), key=number)
        for number in range(count)
    ]
    entries = [Entry(str(it.key), it.key, 1, "Set", "", frozenset(), it.back["points"]) for it in cards]
    return Scouting.of(Build(Format.TIER, POOL, STANDARD), list(zip(cards, entries, strict=True)))


def test_every_step_of_a_search_is_legal_and_is_measured_on_seeds_of_its_own():
    scouting, start = scouted(45), Picks((*range(12), *range(16, 24)), 0)
    search, seeds = Improve(random_setup(Format.TIER, 1), scouting, start, series=500, seed=5), []
    while True:
        seeds.append(set(search.seeds()))
        counts = Counter()
        for piece in range(search.pieces):
            counts.update(search.play(piece))
        if not (following := search.next_round(counts)):
            break
        search = following

    assert search.round is Round.FINAL
    assert not any(one & other for one, other in combinations(seeds, 2))
    for made in range(len(search.changes) + 1):
        deck = changed(start, search.changes[:made])
        assert check_deck(Format.TIER, POOL, [scouting.entries[it] for it in deck.cards], STANDARD).legal
    assert deck.star >= 33
    found = search.findings(counts)
    assert found.win_rate.low > 0.7
    assert sum(proposal.gain.value for proposal in found.proposals if proposal.recommended) > 0.2


def test_a_late_change_still_shows_when_the_original_is_long_beaten():
    start = Picks(tuple(range(20)), 0)
    changes = (*(Change(card, card + 40) for card in range(1, 13)), Change(0, 199, star=199))
    search = Improve(random_setup(Format.SET, 1), scouted(200), start, 520, 1, round=Round.PROOF, changes=changes)
    counts = sum(map(search.play, range(search.pieces)), Counter())
    assert search.findings(counts).proposals[-1].gain.low > 0


def test_the_present_star_is_played_before_he_is_replaced():
    scouting = scouted(45)
    deck = scouting.best_deck(Picks(tuple(range(20)), 0))
    start = Picks(deck, min(deck))
    search = Improve(random_setup(Format.TIER, 1), scouting, start, 100, 1, round=Round.CALLBACKS).next_round(Counter())
    assert search.stars == (*scouting.best_of(deck, 3), start.star)
    assert search.next_round(Counter({f"star/{start.star}": 1})) is None


def test_a_losing_change_is_recommended_only_if_it_makes_room_for_a_greater_gain():
    scouting = scouted(45)
    deck = scouting.best_deck(Picks(tuple(range(20)), 0))
    start, tier_b = Picks(deck, 44), max(set(range(45)) - set(deck))
    needs_the_slot = [Change(43, 0), Change(min(deck), tier_b), Change(42, 1)]
    assert scouting.worth_making(start, needs_the_slot, [-0.02, 0.05, -0.01]) == [0, 1]
    assert scouting.worth_making(start, needs_the_slot[:2], [-0.05, 0.02]) == []
    old_star_leaves = [Change(star=43), Change(44, 0)]
    assert scouting.worth_making(start, old_star_leaves, [-0.03, 0.01]) == []


def test_a_star_who_leaves_hands_over_in_the_same_change():
    start, goal = Picks(tuple(range(20)), 0), Picks((44, *range(1, 20)), 44)
    assert scouted(45).changes(start, goal) == (Change(0, 44, star=44),)


def test_enough_tryouts_move_a_card_past_one_whose_back_looked_better():
    scouting = scouted(10)
    margins = {number: number / 10 for number in range(10)} | {7: 1.6}
    few, many = (scouting.revised(margins, dict.fromkeys(margins, tryouts)) for tryouts in (10, 1000))
    assert (few.best_of(range(10), 1), many.best_of(range(10), 1)) == ([9], [7])
