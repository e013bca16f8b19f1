"""What the engine promises of every game, over seeded Series of random legal answers."""

import json

import msgspec
import pytest

from matches.games import HOSTED
from rules.chance import Seeded, Stream
from rules.engine import SEATS, Event, Match, replay, simulate
from rules.errors import IllegalDecision, NotYourTurn
from rules.results import games_won
from tests.rules.hexhoops import teams as hexhoops
from tests.rules.legends.subject import random_series
from tests.rules.pickup import rig as pickup

GAMES = [
    random_series(21),
    pickup.SUBJECT,
    hexhoops.SUBJECT,
]
NONSENSE = ["no such answer", -1.5, 10**9, [[None]], {"no": "such"}]

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rules.key)


def stored(value, kind=object):
    """The value after a stay in a database, which keeps neither tuples nor the order of keys."""
    return msgspec.json.decode(json.dumps(msgspec.to_builtins(value), sort_keys=True), type=kind)


def test_every_hosted_game_is_tested_here():
    assert set(HOSTED) <= {game.rules.key for game in GAMES}


@every_game
def test_someone_can_always_move_and_every_series_ends_with_a_winner(game):
    for seed in range(game.series):
        for match in game.random_play(seed):
            assert all(seat == prompt.seat for seat, prompt in match.pending.items())
        assert game.rules.is_over(match.state)
        result = match.result()
        assert result.score == games_won(result.games)
        assert result.score[result.winner] > result.score[1 - result.winner]


@every_game
def test_replay_is_exact_and_the_stored_events_give_the_result_and_the_story(game):
    rules = game.rules
    for seed in range(game.series):
        played = game.played(seed)
        setup, events = stored(played.setup, rules.setup_type), [Event(*event) for event in stored(played.events)]
        assert stored(replay(rules, setup, seed, stored(played.decisions)).events) == stored(played.events)
        assert stored(rules.read_result(setup, events).as_json()) == stored(played.result().as_json())
        told = [rules.narrate(setup, event, ["Ann", "Ben"]) for event in events]
        assert told == [rules.narrate(played.setup, event, ["Ann", "Ben"]) for event in played.events]


@every_game
def test_a_series_resumes_from_a_state_stored_between_rounds(game):
    rules = game.rules
    for seed in range(0, game.series, 3):
        played, marks = game.played(seed), []

        def mark(match, marks=marks):
            marks.append((stored(match.state, rules.state_type), len(match.decisions), len(match.events)))

        again = Match(rules, played.setup, Seeded(seed), before_round=mark)
        for decision in played.decisions:
            again.decide(*decision)
        state, decided, happened = marks[len(marks) // 2]
        resumed = Match(rules, played.setup, Seeded(seed), state)
        for decision in played.decisions[decided:]:
            resumed.decide(*decision)
        assert stored(resumed.events) == stored(played.events[happened:])


@every_game
def test_no_view_holds_a_secret(game):
    stream, varied = Stream("secrets"), False
    for seed in range(0, game.series, 2):
        for match in game.random_play(seed):
            seat = stream.choice([*SEATS, None])
            other = game.with_other_secrets(match.state, seat, stream)
            assert game.rules.view(match.setup, other, seat) == match.view(seat)
            varied = varied or other != match.state
    assert varied


@every_game
def test_of_two_answers_given_together_the_first_shows_nothing(game):
    for seed in range(0, game.series, 2):
        before = None
        for match in game.random_play(seed):
            if before or len(match.pending) == 2:
                now = stored([match.view(0), match.view(1), len(match.events)])
                assert before in (None, now)
                before = None if before else now


@every_game
def test_a_refused_answer_changes_nothing(game):
    for seed in range(0, game.series, 7):
        for match in game.random_play(seed):
            for seat in SEATS:
                for answer in NONSENSE:
                    with pytest.raises(IllegalDecision if seat in match.pending else NotYourTurn):
                        match.decide(seat, answer)
        assert stored(match.events) == stored(game.played(seed).events)


@every_game
def test_the_quick_bot_plays_legally_and_its_thinking_moves_no_dice(game):
    for seed in range(0, game.series, 7):
        played = simulate(game.rules, game.setup_for(seed), seed, ["quick", "random"])
        assert stored(replay(game.rules, played.setup, seed, stored(played.decisions)).events) == stored(played.events)
