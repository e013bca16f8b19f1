"""A toy game with no decks goes through `matches` on one registration.

The higher of a die and a secret bid takes each Game.
"""

import json
from dataclasses import dataclass, field
from io import StringIO

import pytest
from django.core.management import call_command

from matches import games
from matches.challenges.services import accept, send_challenge
from matches.challenges.terms import Terms
from matches.models import Series
from rules.engine import Event, Rules, random_bot
from rules.prompts import Choose
from rules.results import GameResult, Result, games_won
from tests.support.catalogue import run_jobs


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


def read_games(_setup, events):
    return [GameResult(tuple(event.data["points"]), event.data["seat"]) for event in events if event.kind == "won"]


def read_result(setup, events):
    played = read_games(setup, events)
    return Result(played[-1].winner, games_won(played), tuple(played))


class Ponderer:
    def __call__(self, prompt, _view):
        return max(prompt.options)

    def explain(self, _prompt, _view, answer):
        return f"Nothing beats a {answer}."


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
    read_games=read_games,
    narrate=lambda _setup, event, gms: f"{gms[event.data['seat']]} rolls high." if event.data else "",
    bots={"random": random_bot, "slow": lambda _stream: Ponderer()},
)


@pytest.fixture(autouse=True)
def hosted(db, monkeypatch):
    game = games.HostedGame(
        HIGH_ROLL, lambda *_: games.LaidTable(Setup(2), ""), default_bot="slow", slow_bots=frozenset(["slow"])
    )
    monkeypatch.setitem(games.HOSTED, "highroll", game)


def test_it_is_agreed_played_as_a_job_shown_and_counted(owner, friend):
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, terms=Terms(game="highroll"))
    series = accept(challenge=challenge, gm=friend.gm)
    run_jobs()
    assert "rolls high." in owner.reads(series.get_absolute_url())
    (listed,) = owner.api.get("series/", {"game": "highroll"}).json()["results"]
    assert max(seat["wins"] for seat in listed["seats"]) == 2
    assert sum(owner.api.get("rivalries/owner/friend/").json()["series"]) == 1


def test_two_gms_play_it_live_through_the_pages_and_replay_it(owner, friend):
    sent = owner.post("/challenges/new/?game=highroll", {"opponent": "friend", "kind": "played", "pace": "live-60"})
    assert "Live, 1 minute a turn" in friend.reads(sent.url)
    assert "Bid 1 2 3" in friend.submits(sent.url)
    series, prompt = Series.objects.get(), 0
    while Series.objects.get().running:
        prompt += 1
        for gm in (owner, friend):
            shown = gm.submits(f"/series/{series.pk}/board/decide/", prompt=prompt, answer="2")
    assert "the Series" in shown
    assert "rolls high." in owner.reads(f"/series/{series.pk}/replay/", step=2)
    assert owner.get(f"/series/{series.pk}/export/").json()["setup"] == {"wins_needed": 2}


def test_a_slow_bot_moves_in_a_job_and_explains_its_suggestion(owner):
    made = owner.api.post("challenges/", {"game": "highroll", "bot": "slow", "kind": "played"}).json()
    path = f"series/{made['series']}/"
    assert owner.api.get(f"{path}suggestion/", {"prompt": 1}).json() == {"answer": 3, "why": "Nothing beats a 3."}
    board = owner.api.post(f"{path}decisions/", {"prompt": 1, "answer": 1}).json()
    assert (board["prompt"], board["waiting_for"]) == (None, [{"seat": 1, "deadline": None}])
    run_jobs()
    board = owner.api.get(f"{path}board/").json()
    assert (board["prompt"]["number"], sum(board["score"])) == (2, 1)


def test_the_play_command_plays_it():
    out = StringIO()
    call_command("play", "--game=highroll", "--json", stdout=out)
    played = json.loads(out.getvalue())
    assert (played["game"], max(played["score"])) == ("highroll", 2)
