from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.figures import figure
from rules.legends.formats import Entry, Format, Pool, backfill, check_deck
from rules.legends.standard import STANDARD

PLENTY = {"A": 2, "B": 20, "C": 50, "D": 50}
BOWMAN = Pool("2003-04 Bowman", set_key=1, players=122, supply=PLENTY)
LAKERS = Pool("2003-04 Los Angeles Lakers", team="LAL", year="2003-04")


def deck(size=20, **by_tier):
    scoring = [{"A": 31, "B": 21, "C": 11}[tier] for tier, count in by_tier.items() for _ in range(count)]
    scoring += [5] * (size - len(scoring))
    return [
        Entry(f"Player {n}", n, 1, "2003-04 Bowman", "2003-04", frozenset(["LAL"]), figure(ppg))
        for n, ppg in enumerate(scoring)
    ]


def problems(deck_format, entries, pool=None):
    pool = pool or (LAKERS if deck_format is Format.TEAM else BOWMAN)
    return [(problem.code, problem.message) for problem in check_deck(deck_format, pool, entries, STANDARD).problems]


def changed(entries, **changes):
    return [replace(entries[0], **changes), *entries[1:]]


def limits(supply):
    return [use.limit for use in backfill(STANDARD, supply)]


@pytest.mark.parametrize(("deck_format", "size"), [(Format.SET, 20), (Format.TIER, 20), (Format.TEAM, 8)])
def test_ruling_6_a_deck_has_its_formats_size(deck_format, size):
    assert problems(deck_format, deck(size)) == []
    assert "Add 1 more" in dict(problems(deck_format, deck(size - 1)))["deck_size"]
    assert "Remove 2" in dict(problems(deck_format, deck(size + 2)))["deck_size"]


@pytest.mark.parametrize("deck_format", Format)
def test_ruling_5_no_format_takes_two_cards_of_one_person(deck_format):
    assert list(dict(problems(deck_format, changed(deck(deck_format.size), person=1)))) == ["duplicate_player"]


def test_ruling_6_team_mode_takes_any_set_but_one_team_and_year():
    assert problems(Format.TEAM, changed(deck(8), set_key=2, teams=frozenset(["LAL", "ATL"]))) == []
    assert list(dict(problems(Format.TEAM, changed(deck(8), teams=frozenset(["BOS"]))))) == ["wrong_team"]
    assert list(dict(problems(Format.TEAM, changed(deck(8), year="2004-05")))) == ["wrong_year"]


@pytest.mark.parametrize(
    ("ppg", "tier"), [("30.0", "A"), ("29.9", "B"), ("20.0", "B"), ("19.9", "C"), ("10.0", "C"), ("9.9", "D"), (0, "D")]
)
def test_ruling_7_the_tiers_boundaries(ppg, tier):
    assert STANDARD.tier_of(figure(ppg)).name == tier


def test_ruling_7_limits_bind_in_tier_mode_alone():
    assert problems(Format.TIER, deck(A=1, B=5, C=8)) == []
    assert [code for code, _ in problems(Format.TIER, deck(A=2, B=6, C=9))] == ["tier_limit"] * 3
    assert problems(Format.SET, deck(A=20)) == []


@pytest.mark.parametrize(
    ("short", "expected"),
    [
        ({}, [1, 5, 8, None]),
        ({"A": 0}, [1, 6, 8, None]),
        ({"A": 0, "B": 2}, [1, 6, 12, None]),
        ({"C": 0}, [1, 5, 8, None]),
    ],
)
def test_ruling_10_slots_that_the_set_cannot_fill_roll_down(short, expected):
    assert limits(PLENTY | short) == expected


def test_ruling_10_declined_slots_do_not_roll_and_an_unknown_supply_gives_base_limits():
    assert problems(Format.TIER, deck(B=6)) == [("tier_limit", "Tier B allows 5 cards here; you have 6.")]
    assert limits(None) == [1, 5, 8, None]


def test_a_refusal_shows_the_backfill():
    assert problems(Format.TIER, deck(B=7), replace(BOWMAN, supply=PLENTY | {"A": 0})) == [
        ("tier_limit", "Tier B allows 6 cards here, 5 plus 1 from Tier A; you have 7.")
    ]


def test_ruling_10_a_set_that_cannot_yield_twenty_says_why():
    top_heavy = replace(BOWMAN, supply={"A": 3, "B": 30, "C": 9, "D": 2})
    assert dict(problems(Format.TIER, deck(), top_heavy))["set_too_small"].endswith(
        "fill 1 of Tier A, 5 of Tier B, 8 of Tier C, 2 of Tier D."
    )


@given(st.fixed_dictionaries({tier: st.integers(0, 20) for tier in "ABC"}))
def test_ruling_10_backfill_never_lowers_a_limit_or_makes_slots(supply):
    uses = backfill(STANDARD, supply)[:3]
    assert all(use.limit >= use.base for use in uses)
    assert sum(min(use.limit, supply[use.name]) for use in uses) <= 1 + 5 + 8


def test_every_problem_comes_at_once():
    entries = changed(deck(19, B=7), person=1, set_key=2, unplayable="No figures.", tier_bar="It is a rookie card.")
    assert list(dict(problems(Format.TIER, entries))) == [
        "deck_size", "duplicate_player", "unplayable", "wrong_set", "tier_ineligible", "tier_limit"
    ]  # fmt: skip
