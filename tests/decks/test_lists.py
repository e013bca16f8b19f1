from contextlib import suppress
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from cards import catalogue
from cards.models import Card
from cards.rulesets.house import copy_ruleset
from cards.rulesets.store import standard_ruleset
from cards.shoebox.adding import add_card
from decks.editing import create_deck
from decks.legality import check
from decks.lists import examine_list, read_list, write_list
from decks.lists.files import WRITERS
from decks.models import Deck
from decks.plans import empty_plan, plan_of
from rules.errors import Refusal
from tests.support.catalogue import FIGURES, card, set_named, sheet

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
        pytest.param(TOP + "\n" * 50_000, "up to 50,000 characters", id="long list"),
        pytest.param(TOP + "Yao " * 101, "Line 3 is over 400 characters", id="long line"),
        pytest.param('{"x":' + "[" * 40_000, "nested too deeply", id="deep"),
        ('{"cards": [{"name": 1}]}', r"not a deck in JSON.*cards\[0\].name"),
        (f"{TOP}Set: 1986-87 Starter", "given its set already"),
        (f"{TOP}Rules: Mine", "no ruleset called “Mine”"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(text, message):
    with pytest.raises(Refusal, match=message):
        read_list(text, gm=None)


@pytest.mark.parametrize(
    "line",
    [
        "1. Shaquille O’Neal", "12) shaquille oneal", "3 SHAQUILLE O'NEAL", "4.\tO'Neal, Shaquille",
        "5: O`Neal,Shaquille", "- Shaquille O Neal (LAL)", "• Shaquille\xa0O'Neal",
        "1x Shaquille O'Neal", "#31", "# 031", "31", "No. 31",
        "7. #31 - Shaquille O'Neal", "Shaquille O'Neal #31", "31,Shaquille O'Neal",
        "Shaquille O'Neal [2003/04 starter]", "// bigs\nTier B (6):\n-----\n\n  Shaquille O'Neal,  ",
    ],
)  # fmt: skip
def test_a_line_is_read_as_people_type_it(line):
    assert read_list(TOP + line, gm=None).cards == [card("Shaquille O'Neal", "2003-04 Starter")]


def test_a_star_may_be_marked_on_its_line():
    assert (
        read_list("FORMAT : Tier Mode\nset=2003-04 starter\nKobe Bryant\nYao Ming ★", gm=None).star.name == "Yao Ming"
    )


def test_a_table_of_cards_is_read_with_its_set():
    text = "My deck\n\nName;#;Set;Star\nMing, Yao;;2003-04 Starter;x\n;31;2003-04 Starter;"
    plan = examine_list(text, gm=None, defaults={"format": "set"}).certain_plan()
    assert ([one.name for one in plan.cards], plan.star.name) == (["Yao Ming", "Shaquille O'Neal"], "Yao Ming")


DOUBTFUL = "1. Tracy McGready\n2. Kobe\n3. Yao Ming\n4. Ming, Yao\n5. #4 Tim Duncan\n6. Qqq"


def test_a_doubtful_line_offers_candidates_and_a_repeated_player_is_reported(anonymous):
    wanted = {"list": DOUBTFUL, "format": "tier", "set": set_named("2003-04 Starter").pk}
    doubts = anonymous.api.post("decks/read/", wanted).json()["doubts"]
    assert [(one["line"], one["kind"], [card["name"] for card in one["candidates"]]) for one in doubts] == [
        (1, "unknown", ["Tracy McGrady"]),
        (2, "unknown", ["Kobe Bryant"]),
        (4, "repeated", []),
        (5, "unknown", ["Tim Duncan", "Kobe Bryant"]),
        (6, "unknown", []),
    ]
    assert "Yao Ming is on line 3 already" in doubts[2]["message"]


def test_doubts_are_settled_on_the_page_a_few_at_a_time(owner):
    fields = {"list": f"{DOUBTFUL}\nStar: Kobe Bryant", "format": "tier", "set": set_named("2003-04 Starter").pk}
    fields |= {"line-1": card("Tracy McGrady", "2003-04 Starter").pk, "line-4": "out", "line-6": "out"}
    assert "5 lines to settle" in owner.submits("/decks/paste/", **fields)
    assert not owner.gm.decks.exists()
    owner.post("/decks/paste/", fields | {"line-2": card("Kobe Bryant", "2003-04 Starter").pk, "line-5": "out"})
    plan = plan_of(owner.gm.decks.get())
    assert ([one.name for one in plan.cards], plan.star.name) == (
        ["Tracy McGrady", "Kobe Bryant", "Yao Ming"],
        "Kobe Bryant",
    )


def test_two_players_of_one_name_are_asked_about_whatever_the_lines_number():
    yao, kobe = card("Yao Ming", "2003-04 Starter"), card("Kobe Bryant", "2003-04 Starter")
    Card.objects.filter(pk=kobe.pk).update(name=yao.name)
    (doubt,) = examine_list(f"{TOP}{kobe.number}. Yao Ming", gm=None).doubts
    assert (doubt.kind, doubt.candidates) == ("ambiguous", [kobe, yao])


def test_of_two_sets_with_one_name_a_list_means_the_one_that_has_its_cards(owner):
    mine = add_card(gm=owner.gm, set_name="2003-04 Starter", name="Ann Other", figures=FIGURES)
    assert read_list(f"{TOP}Ann Other", gm=owner.gm).set == mine.set
    assert read_list(f"{TOP}Yao Ming", gm=owner.gm).set.owner is None


AWKWARD = [
    ("", "Twin"), ("", "Twin"), ("7", "Twin"), ("007", "Twin"), ("RC 2", "Spaced Number"), ("", "Star: Heading"),
    ("", "=SUM(1,2)"), ("", "23"), ("", "Ann [Other]"), ("", "// ★ Odd {1}"), ("", "Last, First"), ("", "Bench"),
]  # fmt: skip


@pytest.mark.parametrize("kind", WRITERS)
def test_every_export_reads_back_printing_by_printing(owner, kind):
    shared = card("Kobe Bryant", "2003-04 Starter")
    mine = add_card(
        gm=owner.gm, set_name="2003-04 Starter", name="Kobe Bryant", number="4", team="LAL", figures=FIGURES
    )
    odd = [mine.set.cards.create(number=number, name=name) for number, name in AWKWARD]
    catalogue.refresh([mine.set])
    ruleset = copy_ruleset(gm=owner.gm, source=standard_ruleset())
    pools = [{"format": "set", "card_set": mine.set}, {"format": "tier", "card_set": shared.set}]
    pools.append({"format": "team", "team": "Lakers", "season": "2003-04"})
    for pool in pools:
        for cards, star in (
            ([shared, mine, *odd], mine),
            ([*odd[::-1], mine, shared], odd[1]),
            (odd, None),
            ([], None),
        ):
            plan = empty_plan(name='=Name, "quoted"', ruleset=ruleset, **pool)
            plan.cards, plan.star, plan.notes = cards, star, "" if kind == "csv" else "Star: no.\n\n#4"
            deck = create_deck(owner=owner.gm, plan=plan)
            file = SimpleUploadedFile("deck", owner.get(f"/decks/{deck.pk}/list.{kind}").content)
            answer = owner.post("/decks/paste/", {"file": file})
            if shared in cards:
                (doubt,) = answer.context["doubts"]
                kept = {"list": answer.context["form"]["list"].value(), f"line-{doubt.line}": doubt.candidates[0].pk}
                assert doubt.kind == "repeated"
                answer = owner.post("/decks/paste/", kept)
            assert answer.status_code == 302
            assert replace(plan_of(owner.gm.decks.latest("pk")), stored=None) == plan


def test_a_name_is_no_formula_in_the_csv(owner):
    deck = owner.api.post("decks/", {"name": "=1+1", "list": f"{TOP}Yao Ming"}).json()
    assert b",'=1+1," in owner.api.get(f"decks/{deck['id']}/export/", {"as": "csv"}).content


def test_an_id_from_another_site_gives_way_to_the_name():
    yao, kobe = card("Yao Ming", "2003-04 Starter"), card("Kobe Bryant", "2003-04 Starter")
    assert read_list(f"{TOP}Yao Ming {{{kobe.pk}}}", gm=None).cards == [yao]


@given(st.lists(st.sampled_from([*'#[]{}(),:.★"\n ', "1", "Yao Ming", "Star", "Player,Set\n"]) | st.text(max_size=2)))
def test_any_text_gives_a_reading_or_a_refusal(pieces):
    text = "".join(pieces)
    with suppress(Refusal):
        reading = examine_list(text, gm=None, defaults={"format": "set", "set": "2003-04 Starter"})
        assert len(reading.plan.cards) <= len(text.splitlines())


def test_json_is_read_as_other_programs_write_it():
    deck = '{"name": null, "format": " Tier", "set": "2003-04 Starter", "cards": [{"number": 31.0, "id": "x"}]}'
    assert read_list(f"```json\n{deck}\n```", gm=None).cards == [card("Shaquille O'Neal", "2003-04 Starter")]


def test_a_sons_name_is_not_taken_for_his_fathers():
    (doubt,) = examine_list(f"{TOP}Gary Payton II", gm=None).doubts
    assert [one.name for one in doubt.candidates] == ["Gary Payton"]


@pytest.mark.parametrize(
    "lines",
    [
        "★ Yao Ming\n★ Tim Duncan",
        "Star: Yao Ming\nYao Ming\n★ Tim Duncan",
        "Star: Yao Ming\nStar: Tim Duncan\nYao Ming\nTim Duncan",
    ],
)
def test_a_list_with_two_stars_is_not_guessed_at(lines):
    with pytest.raises(Refusal, match="star"):
        read_list(TOP + lines, gm=None)
    assert read_list(f"{TOP}Star: Yao Ming\n★ Yao Ming", gm=None).star.name == "Yao Ming"
