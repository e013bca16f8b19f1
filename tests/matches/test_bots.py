import pytest

from decks.plans import plan_of
from matches.games import hosted
from rules.engine import simulate
from tests.support.catalogue import starter


@pytest.mark.parametrize("name", ["Class of 2004", "Pace and Space", "Showtime Lakers"])
def test_quick_wins_at_least_95_per_cent_of_mirror_matches_against_random(db, name):
    game = hosted("legends")
    setup = game.lay_table([plan_of(starter(name))] * 2, True).setup
    wins = 0
    for seed in range(400):
        bots = ["quick", "random"] if seed % 2 == 0 else ["random", "quick"]
        wins += bots[simulate(game.rules, setup, seed, bots).result().winner] == "quick"
    assert wins >= 380
