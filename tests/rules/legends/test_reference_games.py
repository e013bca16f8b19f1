"""Stored Series catch a change that would break replay. Such a change needs a new rules version.

`python -m tests.rules.legends.test_reference_games` writes the present version's file.
"""

import json
from pathlib import Path

import msgspec
import pytest

from rules.engine import Event, replay, simulate
from rules.legends.box_score import box_score
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from tests.rules.legends.rig import random_setup

FOLDER = Path(__file__).with_name("reference")
PRESENT = FOLDER / f"version-{LEGENDS.version}.jsonl"


def plain(value):
    return json.loads(json.dumps(value))


def stored(path):
    for game in map(json.loads, path.read_text().splitlines()):
        yield msgspec.convert(game["setup"], LEGENDS.setup_type), game


def test_stored_decisions_replay_to_the_stored_events():
    for setup, game in stored(PRESENT):
        assert plain(replay(LEGENDS, setup, game["seed"], game["decisions"]).events) == game["events"]


def test_the_bots_still_make_the_stored_decisions():
    for setup, game in stored(PRESENT):
        assert plain(simulate(LEGENDS, setup, game["seed"], game["bots"]).decisions) == game["decisions"]


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_a_finished_series_of_any_version_is_read_from_its_events(path):
    for setup, game in stored(path):
        events = [Event(*event) for event in game["events"]]
        assert plain(LEGENDS.read_result(setup, events).as_json()) == game["result"]
        assert len(box_score(setup, events).games) == len(game["result"]["games"])
        assert "wins the Series" in [LEGENDS.narrate(setup, event, ["Ann", "Ben"]) for event in events][-1]


if __name__ == "__main__":
    with PRESENT.open("w") as file:
        for seed, deck_format in enumerate([*Format] * 3, 1):
            setup, bots = random_setup(deck_format, seed), ["quick", "random" if seed % 2 else "quick"]
            match = simulate(LEGENDS, setup, seed, bots)
            game = {"seed": seed, "bots": bots, "setup": msgspec.to_builtins(setup), "decisions": match.decisions}
            game |= {"events": match.events, "result": match.result().as_json()}
            print(json.dumps(game, separators=(",", ":")), file=file)
