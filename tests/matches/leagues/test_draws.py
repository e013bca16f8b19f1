from collections import Counter
from itertools import combinations

import pytest

from matches.leagues.draws import bracket_seeds, round_robin


@pytest.mark.parametrize("size", range(2, 12))
def test_everyone_meets_everyone_once_a_leg_and_nobody_plays_twice_in_a_round(size):
    rounds = round_robin(range(size), legs=2)
    assert len(rounds) == 2 * (size - 1 + size % 2)
    assert all(len({gm for pair in pairs for gm in pair}) == size - size % 2 for pairs in rounds)
    met = Counter(pair for pairs in rounds for pair in pairs)
    assert met == Counter(pair[::way] for pair in combinations(range(size), 2) for way in (1, -1))


def test_the_top_seeds_are_kept_apart_and_get_the_byes():
    assert bracket_seeds(2) == [(1, 2)]
    assert bracket_seeds(3) == [(1, None), (2, 3)]
    assert bracket_seeds(5) == [(1, None), (4, 5), (2, None), (3, None)]
    assert bracket_seeds(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
