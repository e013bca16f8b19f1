"""A game's stored Series, in a file for each version of its rules."""

import json

import msgspec

from rules.engine import Event, replay, simulate


def plain(value):
    return json.loads(json.dumps(value))


class References:
    def __init__(self, rules, folder):
        self.rules, self.present = rules, folder / f"version-{rules.version}.jsonl"
        self.files = sorted(folder.glob("*.jsonl"))

    def read(self, path):
        for game in map(json.loads, path.read_text().splitlines()):
            yield msgspec.convert(game["setup"], self.rules.setup_type), [Event(*one) for one in game["events"]], game

    def check_replay(self):
        for setup, _, game in self.read(self.present):
            assert plain(replay(self.rules, setup, game["seed"], game["decisions"]).events) == game["events"]

    def write(self, series):
        self.present.parent.mkdir(exist_ok=True)
        with self.present.open("w") as file:
            for setup, seed, bots in series:
                match = simulate(self.rules, setup, seed, bots)
                game = {"seed": seed, "bots": bots, "setup": msgspec.to_builtins(setup), "decisions": match.decisions}
                game |= {"events": match.events, "result": match.result().as_json()}
                print(json.dumps(game, separators=(",", ":")), file=file)
