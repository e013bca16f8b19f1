import pytest

from decks.legality import check
from decks.lists import read_list, write_list
from decks.models import Deck
from decks.plans import plan_of
from rules.errors import Refusal
from tests.support.catalogue import card, sheet

pytestmark = pytest.mark.django_db

TOP = "Format: tier\nSet: 2003-04 Starter\n"


def test_every_starter_deck_reads_back_from_its_list():
    for plan in map(plan_of, Deck.objects.starters()):
        again = read_list(write_list(plan), gm=None)
        assert (again.name, again.cards, again.star, again.pool_name) == (
            plan.name, plan.cards, plan.star, plan.pool_name
        )  # fmt: skip


def test_a_line_is_a_name_in_any_case_or_a_number_or_both():
    yao = card("Yao Ming", "2003-04 Starter")
    assert read_list(f"{TOP}yao MING\r\n\n#{yao.number}\n#{yao.number} Yao Ming", gm=None).cards == [yao] * 3


def test_a_team_mode_line_may_name_its_set():
    sheet("Player,Team,G,PPG,APG,RPG,SPG,BPG\nLarry Bird,BOS,82,25.8,6.8,9.8,2.0,0.6", set="1986-87 Star")
    plan = read_list("Format: team\nTeam: Celtics\nYear: 1986-87\nLarry Bird [1986-87 Star]\nLarry Bird", gm=None)
    assert [one.set.name for one in plan.cards] == ["1986-87 Star", "1986-87 Starter"]
    assert "duplicate_player" in [problem.code for problem in check(plan).problems]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Yao Ming", "does not give its format"),
        ("Format: draft", "“draft” is not a format"),
        ("Format: tier", "needs a set"),
        ("Format: set\nSet: 2003-04 Startr", "no set called .* Did you mean 2003-04 Starter"),
        ("Format: team\nTeam: Raptors\nYear: 1986-87", "did not play in 1986-87"),
        (f"{TOP}Tracy McGready\nYao Ming\nNobody", r"Line 3: .*Did you mean Tracy McGrady\?\nLine 5: "),
        (f"{TOP}Star: Kobe Bryant\nYao Ming", "The star, Kobe Bryant, is not one of"),
        (TOP + "Yao Ming\n" * 61, "up to 60 cards"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(text, message):
    with pytest.raises(Refusal, match=message):
        read_list(text, gm=None)
