import pytest

from decks.plans import plan_of
from matches.games import hosted
from rules.chance import Stream
from rules.engine import Explains, simulate
from tests.support.board import seeded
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


def test_every_suggestion_at_the_board_can_be_played_and_comes_with_its_reason(owner):
    terms = {"deck": starter().pk, "against": starter().pk, "bot": "strong", "kind": "played"}
    with seeded(3):
        path = f"series/{owner.api.post('challenges/', terms).json()['series']}/"
    reasons = []
    while (board := owner.api.get(f"{path}board/").json())["status"] == "running":
        asked = {"prompt": board["prompt"]["number"]}
        given = owner.api.get(f"{path}suggestion/", asked).json()
        reasons.append(given["why"])
        if len(reasons) == 1:
            assert given["why"] in owner.reads(f"/{path}board/suggest/", **asked)
        assert owner.api.post(f"{path}decisions/", asked | {"answer": given["answer"]}).status_code == 200
    assert len(reasons) > 8
    assert all(reasons)


@pytest.mark.parametrize("key", ["legends", "pickup", "hexhoops"])
def test_every_games_adviser_can_give_reasons(key):
    game = hosted(key)
    assert isinstance(game.rules.bots[game.adviser or game.default_bot](Stream("advice")), Explains)
