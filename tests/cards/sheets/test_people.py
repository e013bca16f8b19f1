"""Linking names to people, and reviewing those that stay doubtful."""

import pytest

from cards.models import Alias, Card, HeldLine, Player, SeasonLine, WholeSeason
from tests.support.catalogue import card, sheet
from tests.support.sheets import uploaded

pytestmark = pytest.mark.django_db

NAMESAKES = """
    Player,Season,Age,Tm,G,PPG
    Eddie Other,1986-87,31,SEA,24,9.0
    Eddie Other,1986-87,27,SAC,61,18.7
"""


def careers(name):
    players = Player.objects.filter(name__startswith=name).order_by("id")
    return [[line.year for line in player.lines.all()] for player in players]


@pytest.mark.parametrize(
    ("printed", "year", "meant"),
    [
        ("NIKOLA JOKIC*", "2024-25", "Nikola Jokić"),
        ("Nikola Joki?", "2024-25", "Nikola Jokić"),
        ("Nikola JokiÄ‡", "2024-25", "Nikola Jokić"),
        ('"Jokić, Nikola"', "2024-25", "Nikola Jokić"),
        ("Shaquille O’Neal", "2003-04", "Shaquille O'Neal"),
        ("Akeem Olajuwon", "1986-87", "Hakeem Olajuwon"),
        ("Steph Curry", "2024-25", "Stephen Curry"),
        ("Ming Yao", "2003-04", "Yao Ming"),
        ("Stephen Curry II RC", "2024-25", "Stephen Curry"),
    ],
)
def test_a_name_links_however_it_is_written(printed, year, meant):
    sheet(f"Number,Player\n1,{printed}", set=f"{year} Test")
    assert Card.objects.get(set__name=f"{year} Test").player.name == meant


def test_an_id_links_whatever_the_name_but_a_sheets_own_numbering_does_not():
    sheet("Player,Player ID,Season,G,PPG\nHis Airness,jordami01,1990-91,82,31.5\nAnn Other,nba7,1990-91,5,1.5")
    sheet("Player,Player ID,Season,G,PPG\nBea Two,7,1991-92,5,2.5")
    assert (careers("Michael Jordan"), careers("Ann Other"), careers("Bea Two")) == ([[1986, 1990]], [[1990]], [[1991]])


def test_a_father_and_his_son_stay_apart_with_a_suffix_or_without():
    sheet("Player,Season,G,PPG\nLarry Other,1993-94,30,9.0\nLarry Other Jr.,2001-02,60,5.5")
    sheet("Player,Season,Age,G,PPG\nPat Other,2001-02,39,65,6.0\nPat Other,2010-11,26,7,0.4")
    assert (careers("Larry Other"), careers("Pat Other")) == ([[1993], [2001]], [[2001], [2010]])


def test_a_sons_card_is_not_linked_to_his_father_for_want_of_the_sons_seasons():
    assert len(sheet("Player\nPatrick Ewing Jr.\nCharles Barkley", set="2010-11 Test").unlinked) == 2


def test_two_men_of_one_name_in_one_season_stay_apart_even_where_a_later_sheet_has_no_ages():
    sheet(NAMESAKES)
    report = sheet("Player,Tm,G,PPG\nEddie Other,SEA,24,9.0\nEddie Other,SAC,61,18.7", season="1986-87")
    assert (careers("Eddie Other"), dict(report.line_counts)) == ([[1986], [1986]], {"unchanged": 2})


def test_a_season_on_record_under_another_name_is_recognised_and_the_name_is_learnt():
    sheet("Player,Team,G,PPG\nTiny Other,BOS,70,14.1", season="1979-80")
    assert sheet("Player,Team,G,PPG\nNate Other,BOS,70,14.1", season="1979-80").new_players == 0
    assert Alias.objects.get().name == "Nate Other"


def test_a_woman_is_not_linked_to_her_namesake_in_the_nba():
    assert sheet("Player,Year,League,G,PPG\nTim Duncan,2004,WNBA,30,9.5").new_players == 1


def test_a_checklist_that_came_first_is_linked_when_its_seasons_arrive(owner):
    uploaded(owner, "Player\nNene Other", set="2004-05 Test")
    sheet("Player,G,PPG\nNenê Other,67,28.0", season="2003-04")
    assert card("Nene Other", "2004-05 Test").face.ppg == 28


def test_a_slip_on_a_card_sheet_goes_to_review_and_the_answer_is_remembered(owner, stranger):
    text = "Player,G,PPG,APG,RPG,SPG,BPG\nYao Mnig,82,13.5,1.7,8.2,0.4,1.8"
    assert uploaded(owner, text, set="2003-04 Mine").report["counts"]["players"] == 0
    [case] = owner.api.get("reviews/").json()["results"]
    assert [one["name"] for one in case["candidates"]] == ["Yao Ming"]
    assert "Yao Mnig" in owner.reads("/imports/review/")
    assert "No name is waiting" in owner.submits(f"/imports/review/{case['id']}/", player=case["candidates"][0]["id"])
    assert card("Yao Mnig", "2003-04 Mine").face.unplayable == ""
    assert uploaded(owner, text, set="2004-05 Mine").report["unlinked"] == []
    assert len(uploaded(stranger, text, set="2004-05 Theirs").report["unlinked"]) == 1


def test_a_doubtful_line_is_held_until_it_is_reviewed_and_nobody_is_taken_to_have_missed_its_season(staff):
    sheet(NAMESAKES)
    WholeSeason.objects.create(year=1987)
    sheet("Player,Team\nEddie Other,SAC", set="1988-89 Test")
    text = "Player,G,PPG\nEddie Other,73,17.7"
    assert [len(sheet(text, season="1987-88").unlinked) for _ in range(2)] == [1, 1]
    assert "1987-88, is not on record" in card("Eddie Other", "1988-89 Test").face.unplayable

    [case] = staff.api.get("reviews/").json()["results"]
    younger = next(one for one in case["candidates"] if "SAC" in one["career"])
    staff.api.post(f"reviews/{case['id']}/decide/", {"player": younger["id"]})
    assert str(card("Eddie Other", "1988-89 Test").face.ppg) == "17.7"
    assert dict(sheet(text.replace("73", "74"), season="1987-88").line_counts) == {"changed": 1}
    assert (HeldLine.objects.count(), SeasonLine.objects.get(year=1987).player_id) == (0, younger["id"])


def test_a_card_of_nobody_is_set_aside(owner):
    uploaded(owner, "Player\nChecklist", set="2003-04 Mine")
    [case] = owner.api.get("reviews/").json()["results"]
    owner.api.post(f"reviews/{case['id']}/decide/", {"player": "nobody"})
    assert owner.api.get("reviews/").json()["count"] == 0


def test_the_admin_tells_namesakes_apart_and_refuses_what_is_impossible(staff):
    sheet(NAMESAKES.replace("1986-87,31", "1985-86,31"))
    asked = {"app_label": "cards", "model_name": "card", "field_name": "player", "term": "Eddie Other"}
    found = staff.get("/admin/autocomplete/", asked).json()["results"]
    assert [one["text"] for one in found] == ["Eddie Other (1985-86)", "Eddie Other (1986-87)"]
    page = staff.submits(
        f"/admin/cards/card/{card('Yao Ming', '2003-04 Starter').pk}/change/", name="Y", number=1, ppg=300
    )
    assert "has this number already" in page
    assert "More than 70 is not possible" in page
