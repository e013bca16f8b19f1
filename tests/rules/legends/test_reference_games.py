"""Stored Series catch a change that would break replay. Such a change needs a new rules version.

`python -m tests.rules.legends.test_reference_games` writes the present version's file.
"""

from pathlib import Path

import pytest

from rules.engine import simulate
from rules.legends.box_score import box_score
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from tests.rules.legends.rig import random_setup
from tests.rules.references import References, plain

REFERENCES = References(LEGENDS, Path(__file__).with_name("reference"))


def test_stored_decisions_replay_to_the_stored_events():
    REFERENCES.check_replay()


def test_the_bots_still_make_the_stored_decisions():
    for setup, _, game in REFERENCES.read(REFERENCES.present):
        assert plain(simulate(LEGENDS, setup, game["seed"], game["bots"]).decisions) == game["decisions"]


@pytest.mark.parametrize("path", REFERENCES.files, ids=lambda path: path.stem)
def test_a_finished_series_of_any_version_is_read_from_its_events(path):
    for setup, events, game in REFERENCES.read(path):
        assert plain(LEGENDS.read_result(setup, events).as_json()) == game["result"]
        assert len(box_score(setup, events).games) == len(game["result"]["games"])
        assert "wins the Series" in [LEGENDS.narrate(setup, event, ["Ann", "Ben"]) for event in events][-1]


if __name__ == "__main__":
    pairings = [(deck_format, rival) for deck_format in Format for rival in LEGENDS.bots]
    REFERENCES.write(
        (random_setup(deck_format, seed), seed, ["quick", rival])
        for seed, (deck_format, rival) in enumerate(pairings, 1)
    )
