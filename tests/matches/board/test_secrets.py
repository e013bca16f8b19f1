"""One Series is played up to a prompt in two worlds that differ in every secret. Nobody else can tell them apart."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import transaction

from matches import history
from matches.board.sitting import Sitting, plain
from matches.models import Series, SeriesLog
from rules.chance import Seeded, Stream
from rules.engine import Match
from rules.legends.cards import BENCH_SPOT
from rules.legends.game import LEGENDS
from tests.support.board import agreed, fresh, random_moves

KEEPER, RIVAL = 0, 1


def reach(setup, kind):
    """A seed and its match, at a prompt of the rival's for which the keeper has something to hide."""
    for seed in range(500):
        match = Match(LEGENDS, setup, Seeded(seed))
        for prompt, _ in random_moves(match):
            hiding = kind != "cancel_player_event" or match.state.teams[KEEPER].markers
            if (prompt.kind, prompt.seat) == (kind, RIVAL) and hiding and (match.state.game > 1 or kind == "ability"):
                return seed, match
    raise AssertionError(f"No Series came to {kind}.")


def with_other_piles(seed, match):
    """Chance that deals what has been seen as before, and all the rest differently."""
    state, keeper = match.state, match.state.teams[KEEPER]
    unseen = {name: len(getattr(state, name)) for name in ("win_conditions", "team_events", "player_events")}
    unseen |= {f"market/{seat}": max(0, len(team.market) - 1) for seat, team in enumerate(state.teams)}
    face_down = [*keeper.hand, *(key for spot, key in keeper.markers if spot != BENCH_SPOT)]
    first = len(state.player_events) + (0 if state.home == KEEPER else 2)

    def restack(name, pile):
        if name == "abilities" and not keeper.ability:
            pile[:2], pile[-2:] = pile[-2:], pile[:2]
        depth = unseen.get(name, 0)
        pile[:depth] = Stream("other").shuffled(pile[:depth])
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
    """If the keeper has answered a prompt that both were asked, that answer is changed too."""
    match = Match(LEGENDS, setup, chance)
    for decision in decisions[:-1]:
        match.decide(*decision)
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
    responses += [visitor.post(page + "board/decide/", asked | {"answer": '"no"', "seat": KEEPER})]
    responses += [
        visitor.api.get(api + tail, asked) for tail in ("", "board/", "suggestion/", "export/", "play-by-play/")
    ]
    responses += [visitor.api.post(api + "decisions/", {"prompt": 2, "answer": "no"}), visitor.api.get("series/")]
    return [
        (one.status_code, re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", one.content.decode()))
        for one in responses
    ]


@pytest.mark.parametrize(
    "kind", ["ability", "lineup", "place_events", "cancel_player_event", "overtime_player", "free_agency"]
)
def test_no_response_to_an_opponent_or_a_spectator_changes_with_a_secret(owner, friend, anonymous, kind):
    series = agreed(owner.gm, friend.gm, abilities=kind == "ability")
    setup = history.setup_of(series)
    seed, match = reach(setup, kind)
    with world(series, seed, match.decisions, series.log.setup):
        first = [everything_shown_to(visitor, series) for visitor in (friend, anonymous)]
        secrets = (
            fresh(series).log.checkpoint,
            fresh(series).log.decisions,
            owner.api.get(f"series/{series.pk}/board/").json(),
        )

    chance, other_setup = with_other_piles(seed, match), plain(series.log.setup)
    keeper = match.state.teams[KEEPER]
    for player in keeper.market[:-1] if keeper.roster else range(20):
        other_setup["decks"][KEEPER]["cards"][player] |= {"name": "Somebody Else", "key": 0}
    decisions = with_another_last_choice(setup, chance(seed), match.decisions)
    with world(series, seed + 1000, decisions, other_setup, chance):
        assert [everything_shown_to(visitor, series) for visitor in (friend, anonymous)] == first
        log, keepers = fresh(series).log, owner.api.get(f"series/{series.pk}/board/").json()

    # The worlds did differ.
    assert (log.checkpoint != secrets[0]) == (kind != "ability")
    assert (log.decisions != secrets[1]) == (kind in ("ability", "place_events", "overtime_player"))
    assert (keepers["events"] != secrets[2]["events"]) == (kind in ("place_events", "cancel_player_event"))


def test_the_backs_of_an_opponents_cards_face_away(owner, friend, anonymous):
    series = agreed(owner.gm, friend.gm, abilities=False)
    for visitor, turned in ((owner, [True, False]), (friend, [False, True]), (anonymous, [False, False])):
        teams = visitor.api.get(f"series/{series.pk}/board/").json()["view"]["teams"]
        assert [any(card["back"] or card["career"] for card in team["cards"].values()) for team in teams] == turned
