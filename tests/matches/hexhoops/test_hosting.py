"""Hex Hoops through everything that `matches` offers."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from decks.editing import copy_deck
from matches.board.sitting import locked, plain
from matches.challenges.services import accept, send_challenge
from matches.challenges.terms import Terms
from matches.games.hexhoops.controls import CONTROLS
from matches.leagues.seasons import start_season
from matches.leagues.simulating import start_simulating
from matches.models import Fixture, Rating, Series, SeriesLog
from rules.hexhoops.house import CARDS
from rules.hexhoops.plays import ends
from rules.hexhoops.prompts import move_answer, play_answer
from tests.support import results
from tests.support.board import agreed, answer, fresh, match_of, random_moves
from tests.support.cast import text_of
from tests.support.catalogue import run_jobs, starter


def teams():
    return starter("Lakers on the Run"), starter("Celtics Inside Out")


def play(*arguments):
    out = StringIO()
    call_command("play", *arguments, "--game=hexhoops", "--json", "--option=target=5", "--seed=7", stdout=out)
    return json.loads(out.getvalue())


def simulated(owner, friend, target=5):
    one, other = teams()
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, deck=one, terms=Terms(options={"target": str(target)}))
    series = accept(challenge=challenge, gm=friend.gm, deck=other)
    run_jobs()
    return fresh(series)


def board(visitor, series):
    return visitor.api.get(f"series/{series.pk}/board/").json()


def started(owner, friend, seed=1, decks=None):
    series = agreed(owner.gm, friend.gm, seed, decks=decks or teams(), options={"target": "11"})
    for seat, schemes in enumerate((["five_out", "man_to_man"], ["horns", "pack_the_paint"])):
        answer(series, seat, schemes)
    for seat in (0, 1):
        answer(series, seat, None)
    return series


def test_the_play_command_records_a_game(anonymous):
    played = play("--option=contests=firm")
    (game,) = played["games"]
    assert (played["game"], sum(played["score"]), played["target"], played["contests"]) == ("hexhoops", 1, 5, "firm")
    assert [side["points"] for side in game["totals"]] == game["points"]
    assert "Larry Bird" in anonymous.reads(f"/series/{played['id']}/")


def test_the_play_command_tells_the_points_and_refuses_what_the_game_does_not_have(db, capsys):
    call_command("play", "--game=hexhoops", "--option=target=5", "--seed=7")
    points = Series.objects.get().games.values_list("points_0", "points_1").get()
    assert capsys.readouterr().out.endswith(f"(quick) {max(points)}-{min(points)}\n")
    for flag, why in (("--option=target=7", "Choose from 21, 11, 5."), ("--no-abilities", "has no abilities")):
        with pytest.raises(SystemExit):
            call_command("play", "--game=hexhoops", flag)
        assert why in capsys.readouterr().err


def test_the_play_command_takes_any_team_mode_deck_and_no_other(db, capsys):
    lakers = str(starter("Showtime Lakers").pk)
    assert max(play(lakers, lakers)["games"][0]["points"]) >= 5
    with pytest.raises(SystemExit):
        play(lakers, str(starter().pk))
    assert "Hex Hoops takes Team Mode rosters, and Class of 2004 is Tier Mode" in capsys.readouterr().err


def test_a_challenge_is_played_as_a_job_and_counted_and_replayed(owner, friend, anonymous):
    series = simulated(owner, friend)
    assert (series.finished, series.why_unrated) == (True, "A game to 5 can be over in two baskets.")
    assert [one["id"] for one in owner.api.get("series/", {"game": "hexhoops"}).json()["results"]] == [series.pk]
    assert sum(owner.api.get("rivalries/owner/friend/", {"game": "hexhoops"}).json()["series"]) == 1
    for step in (0, 3, 40, 10**6):
        assert "First to 5" in anonymous.reads(f"/series/{series.pk}/replay/", step=step)
    opening = anonymous.reads(f"/series/{series.pk}/replay/")
    assert ("sets up in the half court" in opening, "G1" in opening) == (True, False)
    assert "Previous possession Next possession" in anonymous.reads(f"/series/{series.pk}/replay/", step=40)


def test_it_has_ratings_of_its_own_and_logged_results(owner, friend):
    series = simulated(owner, friend, target=11)
    assert f"{series.games.get().points_0} – {series.games.get().points_1}" in owner.reads(series.get_absolute_url())
    results.agreed(owner.gm, friend.gm, "21-17", game="hexhoops")
    assert sum(results.record(owner, owner.gm, friend.gm, game="hexhoops")) == 2
    assert list(Rating.objects.values_list("game", "played")) == [("hexhoops", 2)] * 2


def test_a_league_plays_it(owner, friend):
    league = results.league_of(owner.gm, friend.gm, game="hexhoops", format="team")
    season = start_season(gm=owner.gm, league=league)
    start_simulating(gm=owner.gm, season=season, whole_season=True)
    run_jobs()
    assert set(Series.objects.values_list("game", "status")) == {("hexhoops", "finished")}
    assert not Fixture.objects.filter(season=season, series=None).exists()


def test_the_forms_and_a_challenge_speak_only_of_what_the_game_has(owner, friend):
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, deck=teams()[0])
    terms = friend.reads(challenge.get_absolute_url())
    assert ("Target score" in terms, "Cards from 1986-87" in terms, "Your team" in terms) == (True, True, True)
    assert ("abilities" in terms, "Ruleset" in terms) == (False, False)
    assert all(words in owner.reads("/play/", game="hexhoops") for words in ("The bot's team", "Build a team"))


def test_a_team_cannot_meet_a_legends_deck(owner, friend):
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, deck=teams()[0])
    refused = friend.api.post(f"challenges/{challenge.pk}/accept/", {"deck": starter("Showtime Lakers").pk})
    assert refused.json()["detail"] == "Choose a deck for Hex Hoops."


def test_the_bot_runs_one_possession_and_no_more(owner, friend):
    series = started(owner, friend)
    seen = [board(visitor, series) for visitor in (owner, friend)]
    first, second = (owner, friend) if seen[0]["prompt"] else (friend, owner)
    number = board(first, series)["prompt"]["number"]
    first.api.post(f"series/{series.pk}/bot-round/", {"prompt": number})
    assert board(first, series)["prompt"] is None
    second.api.post(f"series/{series.pk}/bot-round/", {"prompt": board(second, series)["prompt"]["number"]})
    assert (board(first, series)["view"]["floor"]["possession"], fresh(series).why_unrated) == (2, "")
    assert first.api.post(f"series/{series.pk}/bot-round/", {"prompt": number}).status_code == 409
    assert plain(match_of(series).events) == fresh(series).log.events


@pytest.mark.parametrize(
    ("opponent", "auto_pass", "holding", "asked"),
    [
        ("", False, "layup", True),
        ("", True, "layup", False),
        ("quick", False, "layup", False),
        ("quick", True, "heat_check", True),
    ],
)
def test_no_choice_is_passed_on_request_or_against_a_bot(owner, friend, opponent, auto_pass, holding, asked):
    series = started(owner, friend)
    with locked(series.pk) as sitting:
        match, floor = sitting.match, sitting.match.state.floor
        coach, other = sitting.seats[floor.offense], sitting.seats[floor.defense]
        coach.auto_pass, other.bot = auto_pass, opponent
        match.state.hands[coach.number] = [holding]
        pose = ends(match.view(coach.number), CARDS["shot"], floor.handler)[0]
        sitting.decide(coach.number, play_answer("shot", floor.handler, pose))
        if "react" in (prompt.kind for prompt in match.pending.values()):
            sitting.decide(other.number, None)
        sitting.save()
    assert (getattr(match.pending.get(coach.number), "kind", "") == "highlight") == asked


def test_no_response_shows_the_other_hand_or_playbook(owner, friend, anonymous):
    series = started(owner, friend, decks=(teams()[0], copy_deck(deck=teams()[1], owner=friend.gm)))

    def responses():
        page = f"/series/{series.pk}/board/"
        return [(visitor.reads(page), board(visitor, series)) for visitor in (owner, anonymous)]

    before, log = responses(), SeriesLog.objects.get(series=series)
    for kind, data, only in log.events:
        if kind == "drawn" and only == 1:
            data["cards"] = ["trash_talk"] * len(data["cards"])
    log.setup["books"][1]["playbook"] = ["trash_talk"] * 30
    log.save()
    assert responses() == before
    assert board(friend, series)["view"]["hands"] == [None, ["trash_talk"] * 8]
    Series.objects.filter(pk=series.pk).update(status="finished", winner=0, ending="resigned")
    assert "the Series" not in owner.reads(f"/series/{series.pk}/board/", after=10**6).split("You win")[1][:12]
    assert owner.api.get(f"series/{series.pk}/export/").json()["setup"]["books"][1] is None


def test_every_kind_of_prompt_is_drawn_and_answered_on_the_page(owner, friend):
    series, unseen = agreed(owner.gm, friend.gm, 3, decks=teams()), set(CONTROLS)
    match, made = match_of(series), 0
    for prompt, given in random_moves(match):
        visitor, page = (owner, friend)[prompt.seat], f"/series/{series.pk}/board/"
        if prompt.kind not in unseen:
            continue
        with locked(series.pk) as sitting:
            for seat, earlier in match.decisions[made:]:
                sitting.match.decide(seat, earlier)
            sitting.save()
        made = len(match.decisions) + 1
        assert f'data-kind="{prompt.kind}"' in visitor.get(page, {"after": 10**6}).content.decode()
        posted = {"prompt": series.seats.get(number=prompt.seat).prompt_number, "answer": json.dumps(given)}
        assert visitor.post(f"{page}decide/", posted).status_code == 302
        if not (unseen := unseen - {prompt.kind}):
            return
    pytest.fail(f"Never asked: {unseen}")


def test_a_suggestion_to_keep_the_lineup_leaves_it_filled_in(owner, friend):
    series = agreed(owner.gm, friend.gm, decks=teams())
    answer(series, 0, ["five_out", "man_to_man"])
    answer(series, 1, ["horns", "pack_the_paint"])
    page = owner.get(f"/series/{series.pk}/board/suggest/", {"prompt": 2, "after": 10**6}).content.decode()
    assert re.findall(r'value="(\d)" selected', page) == [*"01234"]


def test_an_illegal_move_is_refused_in_the_games_words(owner, friend):
    series = started(owner, friend)
    coach = owner if board(owner, series)["prompt"] else friend
    seen = board(coach, series)
    too_far = {"card": "keep_possession", **move_answer(seen["view"]["floor"]["handler"], (99, 0, 0))}
    posted = {"prompt": seen["prompt"]["number"], "pick-0": json.dumps(too_far)}
    assert "cannot get there" in text_of(coach.post(f"/series/{series.pk}/board/decide/", posted))
