from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from rules.figures import figure
from rules.legends.building import Build, Candidate, complete
from rules.legends.cards import FIVE_STATS, Stat
from rules.legends.formats import Entry, Format, Pool, check_deck
from rules.legends.standard import STANDARD
from rules.legends.strength import Yardstick, position_cover, stat_cover
from rules.legends.win_conditions import WinCondition

POOL = Pool("2003-04 Topps", set_key=1)


def entry(person, ppg=5, **changes):
    fields = {"set_key": 1, "set_name": "2003-04 Topps", "year": "2003-04", "teams": frozenset()} | changes
    return Entry(f"Player {person}", person, tier_ppg=figure(ppg), **fields)


def faults(entries):
    return [one for one in check_deck(Format.TIER, POOL, entries, STANDARD).problems if one.code != "deck_size"]


def test_a_card_that_cannot_be_added_says_why():
    build = Build(Format.TIER, POOL, STANDARD, [entry(1, 31)])
    cards = [entry(1), entry(2, 30), entry(3, set_key=2), entry(4, tier_bar="Rookie."), entry(5, unplayable="No SPG.")]
    assert [build.obstacle(card).code for card in cards] == [
        "duplicate_player", "tier_limit", "wrong_set", "tier_ineligible", "unplayable"
    ]  # fmt: skip
    assert build.obstacle(entry(2, "29.9")) is None
    assert (
        Build(Format.SET, POOL, STANDARD, [entry(person) for person in range(20)]).obstacle(entry(21)).code
        == "deck_size"
    )


PLAYERS = st.lists(st.tuples(st.integers(15, 27), st.integers(0, 100)), max_size=9)


@given(PLAYERS)
def test_completion_keeps_what_was_chosen_and_no_legal_choice_is_stronger(offered):
    def scoring(person):
        return 25 if person < 4 else (5, 15, 25, 35)[person % 4] if person > 15 else 5

    held = [entry(person, scoring(person)) for person in range(16)]
    candidates = [Candidate(entry(person, scoring(person)), strength) for person, strength in offered]
    chosen = [candidates[place] for place in complete(Build(Format.TIER, POOL, STANDARD, held), candidates)]
    legal = [
        (len(some), sum(one.strength for one in some))
        for size in range(5)
        for some in combinations(candidates, size)
        if not faults([*held, *(one.entry for one in some)])
    ]
    assert not faults([*held, *(one.entry for one in chosen)])
    assert (len(chosen), sum(one.strength for one in chosen)) == max(legal)


def back(points, blocks):
    return dict.fromkeys(FIVE_STATS, 0) | {Stat.POINTS: figure(points), Stat.BLOCKS: figure(blocks)}


def test_coverage_is_weighted_by_the_copies_of_each_win_condition():
    scorer, blocker = back(30, 0), back(10, 3)
    deck = [
        WinCondition("a", "A", (Stat.POINTS,) * 5, 3),
        WinCondition("b", "B", (Stat.POINTS,) * 4 + (Stat.BLOCKS,), 9),
    ]
    yardstick = Yardstick([scorer, blocker], deck)
    assert yardstick.at_positions(scorer) == [0.75] * 4 + [0.25 * 0.75 + 0.75 * 0.25]
    assert [cover.best[0] for cover in position_cover([scorer, blocker], yardstick)] == [0, 0, 0, 0, 1]
    points, *_, blocks = stat_cover([scorer], yardstick)
    assert (points.weight, points.rating, blocks.weight, blocks.rating) == (0.85, 0.75, 0.15, 0.25)
