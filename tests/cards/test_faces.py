"""What a card plays with, from a few seasons of one player."""

from decimal import Decimal

import pytest

from cards.catalogue import refresh
from cards.models import CardSet, WholeSeason
from cards.rulesets.store import rules_of, standard_ruleset
from cards.supply import supply_of
from rules.legends.formats import backfill
from tests.support.catalogue import card, sheet

pytestmark = pytest.mark.django_db

SET = "1995-96 Test"


def face(seasons, *, whole=(), columns="", cells=""):
    """`seasons` gives Ann Other's points in each year, over ten games."""
    WholeSeason.objects.bulk_create(WholeSeason(year=year) for year in whole)
    rows = [f"Ann Other,{year}-{year + 1},BOS/LAL,10,{points},30,40,10,0" for year, points in seasons.items()]
    sheet("\n".join(["Player,Season,Team,G,PTS,AST,TRB,STL,BLK", *rows]))
    sheet(f"Player{columns}\nAnn Other{cells}", set=SET)
    return card("Ann Other", SET).face


def test_ruling_1_the_back_is_the_season_before_the_print_year():
    found = face({1993: 100, 1994: 205, 1995: 300})
    assert (found.back_season, found.ppg, found.bpg, found.unplayable) == ("1994-95", Decimal("20.5"), 0, "")


def test_ruling_1_figures_given_for_the_card_come_first():
    assert face({1994: 205}, columns=",PPG,APG,RPG,SPG,BPG", cells=",7.5,1,1,1,1").ppg == Decimal("7.5")


def test_ruling_1_a_stale_line_is_never_borrowed():
    assert "1994-95, is not on record" in face({1993: 100}).unplayable


def test_ruling_1_an_earlier_season_serves_where_he_is_known_to_have_missed_those_between():
    assert face({1992: 100}, whole=[1993, 1994]).back_season == "1992-93"


def test_ruling_1_a_season_sets_backs_show_the_print_year_and_it_is_labelled(anonymous):
    face({1994: 205, 1995: 300})
    CardSet.objects.filter(name=SET).update(season_set=True)
    refresh(CardSet.objects.filter(name=SET))
    assert card("Ann Other", SET).face.ppg == 30
    assert "not a real product" in anonymous.reads("/sets/")


def test_ruling_3_missing_is_not_zero():
    assert "no SPG or BPG" in face({1994: 205}, columns=",PPG,APG,RPG,SPG,BPG", cells=",7.5,1,1,,").unplayable


def test_ruling_4_a_career_is_summed_up_to_the_back_where_it_is_known_from_the_debut():
    assert face({1992: 100, 1994: 205, 1995: 300}, whole=range(1982, 1995)).career_points == 305


def test_ruling_4_a_partial_sum_is_no_career():
    assert face({1993: 100, 1994: 205}, whole=[1993, 1994]).career_points is None


def test_ruling_4_printed_totals_come_first():
    own = {"columns": ",PPG,APG,RPG,SPG,BPG,Career PTS", "cells": ",7.5,1,1,1,1,999"}
    assert face({1994: 205}, whole=range(1982, 1995), **own).career_points == 999


@pytest.mark.parametrize(("printed", "teams"), [("", ["BOS", "LAL"]), ("Chicago Bulls", ["CHI"])])
def test_ruling_6_a_cards_team_is_the_printed_one_or_else_any_of_the_print_year(printed, teams):
    assert face({1994: 205, 1995: 300}, columns=",Team", cells=f",{printed}").teams.split() == teams


@pytest.mark.parametrize(("seasons", "tier"), [({1994: 200, 1995: 300}, (30, False)), ({1994: 200}, (20, True))])
def test_ruling_8_the_print_year_sets_the_tier_and_the_back_stands_in_provisionally(seasons, tier):
    found = face(seasons)
    assert (found.tier_ppg, found.provisional) == tier


def test_ruling_8_a_provisional_deck_says_what_to_import(anonymous):
    face({1994: 200})
    verdict = anonymous.api.post("decks/check/", {"list": f"Format: tier\nSet: {SET}\nAnn Other"}).json()
    assert verdict["provisional"]
    assert "import 1995-96" in verdict["notes"][-1]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"seasons": {1994: 200, 1995: 300}, "columns": ",Rookie", "cells": ",yes"}, "It is a rookie card."),
        ({"seasons": {1995: 300}, "whole": range(1985, 1995)}, "It is a rookie card."),
        ({"seasons": {1994: 200}, "whole": [1995]}, "He did not play in 1995-96."),
        ({"seasons": {1995: 300}}, ""),
    ],
)
def test_ruling_9_tier_mode_bars_rookies_and_those_who_did_not_play_and_says_which(given, why):
    assert face(**given).tier_bar == why


@pytest.mark.parametrize(
    ("complete", "whole", "limits", "basis"),
    [
        (True, [], [1, 6, 14], "own"),
        (False, [1995], [1, 6, 13], "league"),
        (False, [], [1, 5, 8], "base"),
    ],
)
def test_ruling_10_supply_comes_from_a_complete_set_or_else_from_the_league(complete, whole, limits, basis):
    sheet("Player,Season,G,PPG\nNo Card,1995-96,70,25.0")
    face({1994: 200, 1995: 150}, whole=whole)
    CardSet.objects.filter(name=SET).update(complete=complete)
    rules = rules_of(standard_ruleset())
    supply = supply_of(CardSet.objects.get(name=SET), rules)
    assert [use.limit for use in backfill(rules, supply.pool.supply)][:3] == limits
    assert basis in supply.basis
