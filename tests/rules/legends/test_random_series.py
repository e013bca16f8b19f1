"""Seeded random Series in every format, checked after every decision."""

import json
from collections import Counter

import msgspec
import pytest

from rules.chance import Seeded, Stream
from rules.engine import Match, replay, simulate
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.team_events import TEAM_EVENTS
from tests.rules.legends.rig import random_setup
from tests.rules.legends.subject import with_other_face_down_cards, with_other_secrets
from tests.support.events import visible_to


def random_play(setup, seed):
    """Yields the match before each decision. Where both seats are asked, either may answer first."""
    match, stream = Match(LEGENDS, setup, Seeded(seed)), Stream(f"answers/{seed}")
    while match.pending:
        yield match
        prompt = stream.choice(list(match.pending.values()))
        match.decide(prompt.seat, prompt.random_answer(stream))


def check_teams(match, size):
    for team in match.state.teams:
        if team.roster:
            in_hand = [one for prompt in match.pending.values() for one in drawn(match, prompt, team)]
            assert sorted(team.roster + team.market + team.discards + in_hand) == list(range(size))
            assert len(team.roster) == 8
            assert len(team.eligible) >= 5
        if any(prompt.kind == "place_events" for prompt in match.pending.values()):
            assert len(set(team.lineup)) == 5
            assert set(team.lineup) <= set(team.eligible)


def drawn(match, prompt, team):
    if match.state.teams[prompt.seat] is not team:
        return []
    return prompt.free_agents if prompt.kind == "free_agency" else prompt.options if prompt.kind == "sign" else []


def check_piles(match):
    state, ruleset = match.state, match.setup.ruleset
    turned = [event.data["key"] for event in match.events if event.kind == "team_event"]
    hands = [event for event in match.events if event.kind == "hand"]
    redraws = len(hands) - 2 * state.game
    assert Counter(turned + state.team_events) == ruleset.team_events
    assert len(state.player_events) + 4 * state.game + redraws == 40
    assert Counter(state.turned + state.win_conditions) == dict(enumerate(c.copies for c in ruleset.win_conditions))


@pytest.mark.parametrize("deck_format", Format)
def test_a_thousand_series_end_with_five_starting_and_every_card_accounted_for(deck_format):
    seen = set()
    first = 1000 * list(Format).index(deck_format)
    for seed in range(first, first + 1000):
        setup = random_setup(deck_format, seed // 10)
        for match in random_play(setup, seed):
            check_teams(match, deck_format.size)
        check_piles(match)
        result = match.result()
        assert result.score[result.winner] == 3 > result.score[1 - result.winner]
        assert sum(game.winner == result.winner for game in result.games) == 3
        seen |= {event.data["key"] for event in match.events if event.kind == "team_event"}
        seen |= {key for event in match.events if event.kind == "revealed" for _, key in event.data["events"]}
    assert seen == {*TEAM_EVENTS, *PLAYER_EVENTS}


@pytest.mark.parametrize("deck_format", Format)
def test_the_same_seed_and_decisions_give_the_same_series(deck_format):
    for seed in range(150):
        setup = random_setup(deck_format, seed)
        played = simulate(LEGENDS, setup, seed, ["random", "quick" if seed % 10 == 0 else "random"])
        stored = msgspec.json.decode(json.dumps(msgspec.to_builtins(setup), sort_keys=True), type=LEGENDS.setup_type)
        assert replay(LEGENDS, stored, seed, json.loads(json.dumps(played.decisions))).events == played.events


@pytest.mark.parametrize("deck_format", Format)
def test_ruling_15_no_view_changes_with_a_secret(deck_format):
    stream = Stream("secrets")
    for seed in range(400):
        setup = random_setup(deck_format, seed // 4)
        for match in random_play(setup, seed):
            if stream.below(4) == 0:
                seat = stream.choice([0, 1, None])
                other_setup = with_other_face_down_cards(setup, match.state, seat)
                assert LEGENDS.view(other_setup, with_other_secrets(match.state, seat, stream), seat) == match.view(
                    seat
                )


def test_ruling_15_a_choice_made_at_the_same_time_stays_secret_until_both_are_in():
    kinds = set()
    for seed in range(60):
        before = None
        for match in random_play(random_setup(Format.SET, seed), seed):
            now = [match.view(0), match.view(1), len(match.events)]
            assert before in (None, now)
            before = now if len(match.pending) == 2 else None
            kinds |= {prompt.kind for prompt in match.pending.values() if before}
    assert kinds == {"ability", "star", "place_events", "overtime_player", "free_throw_shooter"}


def test_ruling_15_no_public_event_names_a_player_event_before_it_is_revealed():
    for seed in range(100):
        match = simulate(LEGENDS, random_setup(Format.SET, seed), seed, ["random", "random"])
        face_up = {"free_throws"}  # also a stat's name
        for event in visible_to(match.events, None):
            if event.kind == "game":
                face_up = {"free_throws"}
            elif event.kind == "revealed":
                face_up |= {key for _, key in event.data["events"]}
            told = repr(event)
            assert {
                key for key, card in PLAYER_EVENTS.items() if f"'{key}'" in told or f"'{card.name}'" in told
            } <= face_up
