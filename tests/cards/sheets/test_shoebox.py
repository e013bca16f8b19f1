import pytest

from cards.models import Card, CardSet, Player
from cards.shoebox.adding import add_card, own_set
from cards.shoebox.from_seasons import make_set
from rules.errors import Refusal
from tests.support.catalogue import card, sheet

pytestmark = pytest.mark.django_db

SET = "2003-04 Topps"
SEASON = "Player,Season,G,PTS,AST,TRB,STL,BLK\nAnn Other,{},67,1878,370,402,93,42"
AVERAGES = {"games": "67", "ppg": "28.0", "apg": "5.5", "rpg": "6", "spg": "1,4", "bpg": ".6", "ft_pct": "796"}
TOTALS = AVERAGES | {"shows": "totals", "ppg": "1,878", "apg": "5.5", "rpg": "402", "spg": "93", "bpg": "42"}


@pytest.fixture
def page(owner):
    return f"/shoebox/{own_set(gm=owner.gm, name=SET).pk}/"


def typed(owner, page, **fields):
    return owner.submits(page, **{"name": "Ann Other", "shows": "averages"} | fields)


@pytest.mark.parametrize("figures", [AVERAGES, TOTALS], ids=["averages", "totals"])
def test_a_typed_card_plays_with_its_figures_has_no_invented_number_and_is_owned(owner, page, figures):
    assert "Saved Ann Other" in typed(owner, page, career_points="8,542", **figures)
    saved = card("Ann Other", SET)
    shown = [str(getattr(saved.face, name)) for name in (*AVERAGES, "career_points")]
    assert shown == ["67", "28.0", "5.5", "6.0", "1.4", "0.6", "0.796", "8542"]
    assert (saved.number, saved.set.complete, saved.owners.get().gm) == ("", False, owner.gm)


def test_a_name_completes_with_its_record_and_the_card_goes_on_following_that(owner, page):
    sheet(SEASON.format("2002-03"))
    assert "Ann Other 2002-03 · 28.0 PPG in 2002-03" in owner.reads(f"{page}names/", name="oth an")
    assert "Hakeem Olajuwon" in owner.reads(f"{page}names/", name="akeem")
    typed(owner, page, **AVERAGES | {"ft_pct": ""})
    assert (card("Ann Other", SET).ppg, card("Ann Other", SET).face.ppg) == (None, 28)


@pytest.mark.parametrize(
    ("slip", "message", "can_be_saved"),
    [
        ({"ppg": "280"}, "280 PPG is not possible", False),
        (TOTALS | {"games": ""}, "Totals need the games", False),
        (TOTALS | {"games": "6"}, "313.0 a game", False),
        ({"apg": "5..5"}, "is not a number", False),
        ({"bpg": "6"}, "among the highest ever", True),
        ({"career_points": "854"}, "fewer than in this one season", True),
        ({"spg": ""}, "Without SPG the card cannot be played", True),
    ],
)
def test_impossible_figures_are_refused_and_unlikely_ones_questioned(owner, page, slip, message, can_be_saved):
    assert message in typed(owner, page, **AVERAGES | slip)
    assert not Player.objects.filter(name="Ann Other").exists()
    assert ("Saved Ann Other" in typed(owner, page, sure="", **AVERAGES | slip)) == can_be_saved


def test_a_name_like_one_on_record_is_questioned(owner, page):
    assert "Which player is this? Yao Ming" in typed(owner, page, name="Yao Mnig", **AVERAGES)
    assert "Saved" in typed(owner, page, name="Yao Mnig", player=["", "new"], **AVERAGES)


def test_a_card_is_corrected_or_removed_but_not_entered_twice(owner, page):
    typed(owner, page, rookie="on", **AVERAGES)
    assert "is in 2003-04 Topps already" in typed(owner, page, **AVERAGES)
    saved = card("Ann Other", SET)
    assert saved.face.tier_bar == "It is a rookie card."
    typed(owner, f"{page}cards/{saved.pk}/", number="#9", **AVERAGES)
    assert (card("Ann Other", SET).number, card("Ann Other", SET).face.tier_bar) == ("9", "")
    assert "Removed #9 Ann Other" in owner.submits(f"{page}cards/{saved.pk}/remove/")


def test_adding_a_card_twice_gives_the_same_one(owner):
    first, second = (add_card(gm=owner.gm, set_name="1990 Hoops", name="michael jordan", team="Bulls") for _ in "12")
    assert (first, first.set.name, first.player.name) == (second, "1990-91 Hoops", "Michael Jordan")


def test_ruling_1_one_season_makes_a_season_set_and_two_make_real_cards(owner):
    sheet(SEASON.format("1995-96"))
    owner.post("/shoebox/from-season/", {"season": "1995 NBA", "backs": "season"})
    assert card("Ann Other", "1995-96 Season Set").face.back_season == "1995-96"
    with pytest.raises(Refusal, match="show 1994-95 on their backs"):
        make_set(gm=owner.gm, year=1995, season_set=False)
    sheet(SEASON.format("1994-95"))
    make_set(gm=owner.gm, year=1995, season_set=False, brand="Fleer")
    assert card("Ann Other", "1995-96 Fleer").face.back_season == "1994-95"
    assert set(Card.objects.filter(set__in=CardSet.objects.filter(owner=owner.gm)).values_list("number")) == {("",)}


def test_a_lone_figure_is_used_beside_the_rest_of_the_record(owner, page):
    sheet(SEASON.format("2002-03"))
    typed(owner, page, ft_pct="796")
    face = card("Ann Other", SET).face
    assert (str(face.ft_pct), face.ppg, face.back_season, face.unplayable) == ("0.796", 28, "2002-03", "")
