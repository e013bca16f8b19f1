"""A toy game goes through `matches` on one registration: the higher of a die and a secret bid takes each Game."""

import json
from dataclasses import dataclass, field
from io import StringIO

import pytest
from django.core.management import call_command

from decks.models import Deck
from decks.plans import plan_of
from matches import games
from matches.challenges.services import accept, send_challenge
from rules.engine import Event, Rules, random_bot
from rules.prompts import Choose
from rules.results import GameResult, Result
from tests.support.catalogue import run_jobs, starter


@dataclass
class Setup:
    wins_needed: int


@dataclass
class State:
    wins_needed: int
    wins: list[int] = field(default_factory=lambda: [0, 0])


def play_round(_setup, state, chance, events):
    events.append(Event("game", {}))
    bids = yield tuple(Choose("bid", seat, [1, 2, 3]) for seat in (0, 1))
    die = chance.stream(f"die/{sum(state.wins)}")
    points = [bid + die.roll() for bid in bids]
    winner = int(points[1] > points[0])
    state.wins[winner] += 1
    events.append(Event("won", {"seat": winner, "points": points}))


def read_result(_setup, events):
    played = [GameResult(tuple(event.data["points"]), event.data["seat"]) for event in events if event.kind == "won"]
    score = tuple(sum(game.winner == seat for game in played) for seat in (0, 1))
    return Result(played[-1].winner, score, tuple(played))


HIGH_ROLL = Rules(
    key="highroll",
    name="High Roll",
    version=1,
    setup_type=Setup,
    state_type=State,
    start=lambda setup: State(setup.wins_needed),
    play_round=play_round,
    is_over=lambda state: state.wins_needed in state.wins,
    view=lambda _setup, state, _seat: tuple(state.wins),
    read_result=read_result,
    narrate=lambda _setup, event, gms: f"{gms[event.data['seat']]} rolls high." if event.data else "",
    bots={"random": random_bot},
)


@pytest.fixture(autouse=True)
def hosted(db, monkeypatch):
    game = games.HostedGame(
        HIGH_ROLL, lambda *_: games.Table(Setup(2), ""), lambda: [plan_of(starter())] * 2, default_bot="random"
    )
    monkeypatch.setitem(games.HOSTED, "highroll", game)
    Deck.objects.update(game="highroll")


def test_it_is_agreed_played_as_a_job_shown_and_counted(owner, friend):
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, deck=starter())
    series = accept(challenge=challenge, gm=friend.gm, deck=starter())
    run_jobs()
    assert "rolls high." in owner.reads(series.get_absolute_url())
    (listed,) = owner.api.get("series/", {"game": "highroll"}).json()["results"]
    assert max(seat["wins"] for seat in listed["seats"]) == 2
    assert sum(owner.api.get("rivalries/owner/friend/").json()["series"]) == 1


def test_the_play_command_plays_it():
    out = StringIO()
    call_command("play", "--game=highroll", "--bots=random,random", "--json", stdout=out)
    played = json.loads(out.getvalue())
    assert (played["game"], max(played["score"])) == ("highroll", 2)
