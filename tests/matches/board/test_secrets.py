"""One Series is played up to a prompt in two worlds that differ in every secret. Nobody else can tell them apart."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import transaction

from matches import archive
from matches.board.sitting import Sitting, plain
from matches.models import Series, SeriesLog
from rules.chance import Seeded, Stream
from rules.engine import Match
from rules.legends.abilities import ADVANCE_SCOUT, ANALYST
from rules.legends.cards import BENCH_SPOT
from rules.legends.game import LEGENDS
from tests.support.board import agreed, fresh, random_moves

KEEPER, RIVAL = 0, 1


def reach(setup, wanted):
    """A seed and its match, at the first prompt that is wanted."""
    for seed in range(500):
        match = Match(LEGENDS, setup, Seeded(seed))
        if any(wanted(match, prompt) for prompt, _ in random_moves(match)):
            return seed, match
    raise AssertionError("No Series came to it.")


def has_just_redrawn(match):
    return [(event.kind, event.data.get("seat")) for event in match.events[-2:]] == [
        ("ability_used", KEEPER),
        ("hand", KEEPER),
    ]


def is_scouting_with_two_kinds_of_card(match):
    """And against no Analyst, whose redraws would move the keeper's cards in the pile."""
    keeper, rival = match.state.teams
    return keeper.has(ADVANCE_SCOUT) and len({*keeper.hand}) == 2 and not rival.has(ANALYST)


def with_other_piles(seed, match):
    """Chance that deals what has been seen as before, and all the rest differently."""
    state, keeper = match.state, match.state.teams[KEEPER]
    unseen = {name: len(getattr(state, name)) for name in ("win_conditions", "team_events", "player_events")}
    unseen |= {f"market/{seat}": max(0, len(team.market) - 1) for seat, team in enumerate(state.teams)}
    face_down = [*keeper.hand, *(key for spot, key in keeper.markers if spot != BENCH_SPOT)]
    unseen["player_events"] += has_just_redrawn(match)
    first = unseen["player_events"] + (0 if state.home == KEEPER else 2)

    def restack(name, pile):
        if name == "abilities" and not keeper.ability:
            pile[:2], pile[-2:] = pile[-2:], pile[:2]
        depth = unseen.get(name, 0)
        orders = (Stream(f"other/{attempt}").shuffled(pile[:depth]) for attempt in range(99))
        pile[:depth] = next((order for order in orders if order[-1:] != pile[:depth][-1:]), pile[:depth])
        if name == "player_events" and pile[first] != pile[first + 1]:
            for place in (first, first + 1):
                if pile[place] in face_down:
                    pile[place] = "hot_hand" if pile[place] == "foul" else "foul"  # these go anywhere
        return pile

    class Restacked(Seeded):
        def stream(self, name):
            stream = Seeded(seed).stream(name)
            shuffled = stream.shuffled
            stream.shuffled = lambda items: restack(name, shuffled(items))
            return stream

    return Restacked


def with_another_last_choice(setup, chance, decisions):
    """If the keeper has just answered in secret, that answer is changed too."""
    match = Match(LEGENDS, setup, chance)
    for decision in decisions[:-1]:
        match.decide(*decision)
    if KEEPER in match.pending and match.pending[KEEPER].kind == "analyst" and decisions[-1].answer is not None:
        return [*decisions[:-1], (KEEPER, 1 - decisions[-1].answer)]
    if len(match.pending) < 2:
        return decisions
    answers = (match.pending[KEEPER].random_answer(Stream(str(attempt))) for attempt in range(99))
    return [*decisions[:-1], (KEEPER, next(given for given in answers if given != decisions[-1].answer))]


@contextmanager
def world(series, seed, decisions, setup, chance=Seeded):
    with transaction.atomic(), patch("matches.board.sitting.Seeded", chance):
        Series.objects.filter(pk=series.pk).update(seed=seed)
        SeriesLog.objects.filter(series=series).update(
            setup=setup, decisions=plain(decisions), events=[], checkpoint=None
        )
        series.seats.update(prompt=None)
        Sitting(fresh(series)).save()
        yield
        transaction.set_rollback(True)


def everything_shown_to(visitor, series):
    page, api = f"/series/{series.pk}/", f"/api/v1/series/{series.pk}/"
    asked = {"prompt": 2, "after": 999}
    responses = [
        visitor.get(page + tail, asked) for tail in ("board/", "board/poll/", "board/suggest/", "replay/", "export/")
    ]
    responses += [visitor.get(page + "board/", {"after": 0, "holding": KEEPER, "seat": KEEPER}), visitor.get("/play/")]
    responses += [visitor.get(page + "board/poll/", {"after": 999})]
    responses += [visitor.post(page + "board/decide/", asked | {"answer": '"no"', "seat": KEEPER})]
    responses += [
        visitor.api.get(api + tail, asked) for tail in ("", "board/", "suggestion/", "export/", "play-by-play/")
    ]
    responses += [visitor.api.post(api + "decisions/", {"prompt": 2, "answer": "no"}), visitor.api.get("series/")]
    return [
        (one.status_code, re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", one.content.decode()))
        for one in responses
    ]


def compare_two_worlds(series, wanted, keeper, others):
    """The others are shown the same in both. Returns what did differ."""

    def look():
        log, events = fresh(series).log, keeper.api.get(f"series/{series.pk}/board/").json()["events"]
        secrets = {"state": log.checkpoint, "decisions": log.decisions, "the keeper's events": events}
        return [everything_shown_to(visitor, series) for visitor in others], secrets

    setup = archive.setup_of(series)
    seed, match = reach(setup, wanted)
    with world(series, seed, match.decisions, series.log.setup):
        shown, secrets = look()

    chance, other_setup, team = with_other_piles(seed, match), plain(series.log.setup), match.state.teams[KEEPER]
    for player in team.market[:-1] if team.roster else range(20):
        other_setup["decks"][KEEPER]["cards"][player] |= {"name": "Somebody Else", "key": 0}
    decisions = with_another_last_choice(setup, chance(seed), match.decisions)
    with world(series, seed + 1000, decisions, other_setup, chance):
        shown_again, other_secrets = look()
    assert shown_again == shown
    return {name for name in secrets if secrets[name] != other_secrets[name]}


@pytest.mark.parametrize(
    ("kind", "differing"),
    [
        ("ability", {"decisions"}),
        ("lineup", {"state"}),
        ("place_events", {"state", "decisions", "the keeper's events"}),
        ("cancel_player_event", {"state", "the keeper's events"}),
        ("overtime_player", {"state", "decisions"}),
        ("free_agency", {"state"}),
    ],
)
def test_no_response_to_an_opponent_or_a_spectator_changes_with_a_secret(owner, friend, anonymous, kind, differing):
    def wanted(match, prompt):
        hiding = kind != "cancel_player_event" or match.state.teams[KEEPER].markers
        return (prompt.kind, prompt.seat) == (kind, RIVAL) and hiding and (match.state.game > 1 or kind == "ability")

    series = agreed(owner.gm, friend.gm, abilities=kind == "ability")
    assert compare_two_worlds(series, wanted, owner, (friend, anonymous)) == differing


@pytest.mark.parametrize(
    ("kind", "seat", "hiding"),
    [
        ("lineup", RIVAL, lambda match: match.state.teams[KEEPER].previewed),
        ("analyst", KEEPER, has_just_redrawn),
        ("place_events", KEEPER, is_scouting_with_two_kinds_of_card),
    ],
    ids=["Film Room", "Analyst", "Advance Scout"],
)
def test_nor_does_one_change_with_what_an_ability_shows_its_gm(owner, friend, anonymous, kind, seat, hiding):
    def wanted(match, prompt):
        return (prompt.kind, prompt.seat) == (kind, seat) and hiding(match)

    assert "the keeper's events" in compare_two_worlds(agreed(owner.gm, friend.gm), wanted, owner, (friend, anonymous))


def test_a_spectator_does_not_share_what_an_advance_scout_sees(owner, friend, anonymous):
    def wanted(match, prompt):
        return (prompt.kind, prompt.seat) == ("place_events", RIVAL) and match.state.teams[RIVAL].has(ADVANCE_SCOUT)

    assert "the keeper's events" in compare_two_worlds(agreed(owner.gm, friend.gm), wanted, owner, (anonymous,))


def test_the_backs_of_an_opponents_cards_face_away(owner, friend, anonymous):
    series = agreed(owner.gm, friend.gm, abilities=False)
    for visitor, turned in ((owner, [True, False]), (friend, [False, True]), (anonymous, [False, False])):
        teams = visitor.api.get(f"series/{series.pk}/board/").json()["view"]["teams"]
        assert [any(card["back"] or card["career"] for card in team["cards"].values()) for team in teams] == turned
