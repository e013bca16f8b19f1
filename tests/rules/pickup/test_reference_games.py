"""Stored Series catch a change that would break replay. Such a change needs a new rules version.

`python -m tests.rules.pickup.test_reference_games` writes the present version's file.
"""

from pathlib import Path

import pytest

from rules.engine import Sight
from rules.pickup.game import PICKUP
from rules.pickup.picture import draw
from tests.rules.pickup.rig import random_setup
from tests.rules.references import References, plain

REFERENCES = References(PICKUP, Path(__file__).with_name("reference"))


def test_stored_decisions_replay_to_the_stored_events():
    REFERENCES.check_replay()


@pytest.mark.parametrize("path", REFERENCES.files, ids=lambda path: path.stem)
def test_a_finished_series_of_any_version_is_read_from_its_events(path):
    for setup, events, game in REFERENCES.read(path):
        assert plain(PICKUP.read_result(setup, events).as_json()) == game["result"]
        assert draw(setup, events, Sight()).points == game["result"]["games"][-1]["points"]
        assert "wins the Series" in [PICKUP.narrate(setup, event, ["Ann", "Ben"]) for event in events][-1]


def test_the_stored_series_hold_every_kind_of_event():
    kinds = {event.kind for _, events, _ in REFERENCES.read(REFERENCES.present) for event in events}
    assert kinds >= {"hand", "pick", "seen", "spark_plug", "substitution", "swap", "tie", "restart"}


if __name__ == "__main__":
    REFERENCES.write((random_setup(seed), seed, ["quick", "random"]) for seed in range(1, 13))
