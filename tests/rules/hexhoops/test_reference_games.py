"""Stored games catch a change that would break replay. Such a change needs a new rules version.

`python -m tests.rules.hexhoops.test_reference_games` writes the present version's file.
"""

from pathlib import Path

import pytest

from rules.engine import Sight
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.picture import draw
from tests.rules.hexhoops.teams import random_setup
from tests.rules.references import References, plain

REFERENCES = References(HEX_HOOPS, Path(__file__).with_name("reference"))


def test_stored_decisions_replay_to_the_stored_events():
    REFERENCES.check_replay()


@pytest.mark.parametrize("path", REFERENCES.files, ids=lambda path: path.stem)
def test_a_finished_game_of_any_version_is_read_from_its_events(path):
    for setup, events, game in REFERENCES.read(path):
        assert plain(HEX_HOOPS.read_result(setup, events).as_json()) == game["result"]
        assert draw(setup, events, Sight()).floor.points == game["result"]["games"][0]["points"]
        assert " wins, " in [HEX_HOOPS.narrate(setup, event, ["Ann", "Ben"]) for event in events][-1]


def test_the_stored_games_hold_the_rarer_events():
    kinds = {event.kind for _, events, _ in REFERENCES.read(REFERENCES.present) for event in events}
    assert kinds >= {"fast_break", "free_throw", "grab", "lineup", "mistake", "reshuffle", "status"}


if __name__ == "__main__":
    REFERENCES.write([(random_setup(1), 1, ["quick", "random"]), (random_setup(10), 10, ["quick", "quick"])])
