"""Every real season, and then the six real checklists, on top of the starter sets."""

import csv
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

import pytest

from cards.models import Card, CardSet, Player, SeasonLine, WholeSeason
from cards.models.base import BACK_FIELDS
from cards.supply import supply_of
from rules.legends.formats import backfill
from rules.legends.standard import STANDARD
from tests.support.catalogue import card, import_real
from tests.support.data import CHECKLISTS, ROOT, real_data

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("real_catalogue")]


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def line(name, year):
    return SeasonLine.objects.get(player__name=name, year=year)


def test_every_starter_figure_is_a_fact():
    def share(total, count, places):
        return (Decimal(total) / int(count)).quantize(Decimal(places), ROUND_HALF_UP)

    careers = defaultdict(dict)
    for row in rows_of(real_data("seasons.csv")):
        if row["league"] != "ABA":
            careers[row["player_id"]][row["season"]] = row
    columns = {"PPG": "pts", "APG": "ast", "RPG": "trb", "SPG": "stl", "BPG": "blk"}
    for ours in rows_of(ROOT / "cards/data/starter-sets.csv"):
        career, year = careers[ours["Player ID"]], ours["Set"][:7]
        assert ours["Back season"] == max(season for season in career if season < year)
        for prefix, real in (("", career[ours["Back season"]]), ("Year ", career[year])):
            assert ours[f"{prefix}G"] == real["g"]
            shooting = f"{share(real['ft'], real['fta'], '.001')}".lstrip("0") if int(real["fta"]) else ""
            assert ours[f"{prefix}FT%"] == shooting
            assert all(Decimal(ours[prefix + it]) == share(real[columns[it]], real["g"], ".1") for it in columns)
        for name, column in zip(("PTS", "AST", "REB", "STL", "BLK"), columns.values(), strict=True):
            totals = [real[column] for season, real in career.items() if season < year]
            assert ours[f"Career {name}"] == ("" if "" in totals else str(sum(map(int, totals))))


def test_the_starters_players_are_not_duplicated_and_every_season_is_whole():
    assert (Player.objects.count(), SeasonLine.objects.count(), WholeSeason.objects.count()) == (5416, 27011, 80)
    assert card("Yao Ming", "2003-04 Bowman").player == card("Yao Ming", "2003-04 Starter").player


def test_tracy_mcgradys_card():
    face = card("Tracy McGrady", "2003-04 Bowman").face
    shown = " ".join(str(getattr(face, field)) for field in BACK_FIELDS[:9])
    assert shown == "2002 75 32.1 5.5 6.5 1.7 0.8 0.793 8542"
    assert face.tier_ppg == 28


@pytest.mark.parametrize(("name", "limit"), [("2003-04 Bowman", 6), ("1986-87 Fleer", 5)])
def test_tier_bs_limit(name, limit):
    assert backfill(STANDARD, supply_of(CardSet.objects.get(name=name), STANDARD).pool.supply)[1].limit == limit


def test_michael_jordan_is_tier_a_whatever_his_back_shows():
    face = card("Michael Jordan", "1986-87 Fleer").face
    assert (face.ppg, face.tier_ppg) == (Decimal("22.7"), Decimal("37.1"))


def test_ruling_3_a_traded_player_has_one_line():
    traded = line("Rasheed Wallace", 2003)
    assert (traded.games, traded.ppg, traded.teams) == (68, 16, "ATL DET POR")


def test_damian_lillard_rounds_up_into_tier_a():
    assert line("Damian Lillard", 2019).ppg == 30


def test_lebron_james_is_a_rookie_card_without_a_back():
    face = Card.objects.filter(name="LeBron James", set__name="2003-04 Bowman").first().face
    assert (face.ppg, face.tier_bar) == (None, "It is a rookie card.")
    assert "Give it figures" in face.unplayable


def test_blank_is_not_zero_and_aba_seasons_are_no_part_of_a_career():
    assert line("Wilt Chamberlain", 1961).bpg is None
    assert card("Julius Erving", "1986-87 Fleer").face.career_points == 18_364 - line("Julius Erving", 1986).points


def test_namesakes_stay_apart():
    assert card("Larry Nance", "1986-87 Fleer").player.lines.first().year == 1981
    assert card("Patrick Ewing", "1986-87 Fleer").player.lines.first().year == 1985


@pytest.mark.parametrize("name", CHECKLISTS)
def test_a_checklist_gives_a_playable_set_and_lists_each_name_that_it_could_not_link(name, real_catalogue, anonymous):
    cards = Card.objects.filter(set__name=name)
    assert len(real_catalogue[name].unlinked) == cards.filter(player=None).count()
    playable = {one.player_id: one.pk for one in cards.filter(face__unplayable="")}
    deck = {"format": "set", "set": cards[0].set_id, "cards": list(playable.values())[:20]}
    assert anonymous.api.post("decks/check/", deck).json()["legal"]


def test_a_name_that_could_be_two_people_is_not_guessed(real_catalogue):
    assert any("Eddie Johnson could be" in note.message for note in real_catalogue["1986-87 Fleer"].unlinked)


def test_importing_a_checklist_again_changes_nothing():
    name = "2008-09 Topps Chrome"
    assert set(import_real(CHECKLISTS[name], set=name).card_counts) == {"unchanged"}
