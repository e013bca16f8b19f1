"""PICKUP through everything that `matches` offers."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from cards.pickup.sets import import_cards, publish_set
from matches.challenges.services import accept, rematch, send_challenge
from matches.challenges.terms import Terms
from matches.games.pickup.controls import CONTROLS
from matches.leagues.playing import challenge_for
from matches.leagues.seasons import start_season
from matches.models import Challenge, Series
from tests.cards.pickup.samples import SHEET
from tests.support.board import answer, match_of, random_moves, seeded
from tests.support.board import play as play_at_random
from tests.support.cast import text_of
from tests.support.catalogue import run_jobs
from tests.support.results import league_of

NEW_CHALLENGE = "/challenges/new/?game=pickup"


def play(*arguments):
    out = StringIO()
    call_command("play", "--game=pickup", "--json", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def at_the_board(owner, friend, seed, **options):
    challenge = send_challenge(gm=owner.gm, opponent=friend.gm, terms=Terms("played", game="pickup", options=options))
    with seeded(seed):
        return accept(challenge=challenge, gm=friend.gm)


def test_the_play_command_records_a_series_for_each_seed(anonymous):
    first, second = play("--seed=7", "--series=2", "--bots=strong,random")
    assert (first["game"], first["seed"], second["seed"], max(first["score"])) == ("pickup", 7, 8, 2)
    assert play("--seed=7", "--bots=strong,random")[0]["games"] == first["games"]
    for game in first["games"]:
        assert [sum(line["points"] for line in team) for team in game["teams"]] == game["points"]
    assert first["games"][0]["teams"][0][0]["name"] in anonymous.reads(f"/series/{first['id']}/")


def test_the_play_command_takes_options(db):
    import_cards(owner=None, name="Club", content=SHEET)
    (played,) = play("--option", "format=drafted", "--option", "cards=club", "--no-abilities")
    assert (played["format"], played["cards"], played["abilities"]) == ("drafted", "Club", False)


@pytest.mark.parametrize(
    ("option", "why"),
    [("format=stolen", "Choose from dealt"), ("length=9", "Its options are format, cards"), ("drafted", "KEY=VALUE")],
)
def test_the_play_command_refuses_an_option(db, capsys, option, why):
    with pytest.raises(SystemExit):
        play("--option", option)
    assert why in capsys.readouterr().err


def test_an_exhibition_runs_as_a_job_and_goes_into_the_history(owner):
    given = {"game": "pickup", "options": {"format": "drafted"}, "bots": ["quick", "random"]}
    started = owner.api.post("series/", given).json()
    assert started["status"] == "running"
    run_jobs()
    (listed,) = owner.api.get("series/", {"game": "pickup"}).json()["results"]
    assert (listed["id"], listed["status"], listed["format"]) == (started["id"], "finished", "drafted")
    assert "Up for the draft" in " ".join(owner.api.get(f"series/{started['id']}/play-by-play/").json()["games"][0])
    assert "needs two decks" in owner.api.post("series/", {}).json()["detail"]


def test_a_challenge_shows_its_options_and_is_played_on_them(owner, friend):
    owner.post(NEW_CHALLENGE, {"opponent": "friend", "kind": "simulated", "format": "drafted", "shared_only": "on"})
    url = Challenge.objects.get().get_absolute_url()
    assert "Teams Drafted from six face-up cards Cards House cards Special Abilities Left out" in friend.reads(url)
    friend.post(url)
    run_jobs()
    series = Series.objects.counted().get()
    assert (series.format, series.why_unrated, series.log.setup["abilities"]) == (
        "drafted",
        "It is the practice game.",
        False,
    )


def test_a_gms_own_cards_are_for_them_to_offer_and_the_series_is_unrated_and_keeps_its_copy(owner, friend):
    mine = import_cards(owner=owner.gm, name="House cards", content=SHEET).card_set
    asked = {"game": "pickup", "kind": "simulated", "options": {"cards": str(mine.pk)}}
    assert "is not a choice for cards" in friend.api.post("challenges/", asked | {"opponent": "owner"}).json()["detail"]
    assert "shared catalogue only" in owner.api.post("challenges/", asked | {"shared_only": True}).json()["detail"]
    assert str(mine.pk) not in json.dumps([game["options"] for game in friend.api.get("games/").json()][1][1])

    challenge = owner.api.post("challenges/", asked | {"opponent": "friend"}).json()
    assert "House cards (owner's own cards)" in friend.reads(challenge["url"])
    series = Series.objects.get(pk=friend.api.post(f"challenges/{challenge['id']}/accept/").json()["series"])
    run_jobs()
    assert series.why_unrated == "The cards are a GM's own."

    offer = friend.api.post(f"series/{series.pk}/rematch/").json()
    assert "(owner's own cards)" in owner.reads(offer["url"])
    mine.delete()
    assert "has been deleted" in owner.api.post(f"challenges/{offer['id']}/accept/").json()["detail"]
    assert "Café Olé" in friend.reads(series.get_absolute_url())


def test_a_set_is_chosen_by_its_name_and_one_that_another_gm_published_by_its_id(owner, friend, stranger):
    mine = import_cards(owner=owner.gm, name="Shoebox", content=SHEET).card_set
    publish_set(card_set=mine, gm=owner.gm, published=True)
    assert owner.api.post("series/", {"game": "pickup", "options": {"cards": "shoebox"}}).status_code == 202
    assert "Shoebox" not in friend.reads("/play/", game="pickup")
    assert "Shoebox" in friend.reads("/play/", game="pickup", cards=mine.pk)
    terms = Terms(game="pickup", options={"cards": str(mine.pk)})
    challenge = send_challenge(gm=friend.gm, opponent=stranger.gm, terms=terms)
    assert "Shoebox (owner's own cards)" in stranger.reads(challenge.get_absolute_url())


def test_an_export_keeps_a_private_sets_unplayed_cards_for_its_owner(owner, friend, anonymous):
    sheet = SHEET.splitlines()[0] + "".join(f"\nSecret {number},1,5,5,5-8,Spark Plug" for number in range(60))
    mine = import_cards(owner=owner.gm, name="Bought", content=sheet).card_set
    series = at_the_board(owner, friend, 1, cards=str(mine.pk))
    match = match_of(series)
    for prompt, given in random_moves(match):
        answer(series, prompt.seat, given)
        if match.state.sparked:
            break
    owner.api.post(f"series/{series.pk}/resign/")

    def shown(visitor):
        cards = visitor.get(f"/series/{series.pk}/export/").json()["setup"]["cards"]
        return {place for place, card in enumerate(cards) if card}

    turned_up = set(range(60)) - set(match_of(series).state.pile)
    assert (len(shown(owner)), shown(friend), shown(anonymous)) == (60, turned_up, turned_up)
    publish_set(card_set=mine, gm=owner.gm, published=True)
    assert shown(anonymous) == turned_up


def test_the_api_plays_a_series_against_the_strong_bot_which_thinks_in_jobs(owner):
    with seeded(3):
        pk = owner.api.post("challenges/", {"game": "pickup", "bot": "strong", "kind": "played"}).json()["series"]
    odds = []
    while (board := owner.api.get(f"series/{pk}/board/").json())["status"] == "running":
        if prompt := board["prompt"]:
            odds += filter(None, board["view"]["shots"][0])
            given = owner.api.get(f"series/{pk}/suggestion/", {"prompt": prompt["number"]}).json()
            assert given["why"]
            decided = owner.api.post(f"series/{pk}/decisions/", {"prompt": prompt["number"], "answer": given["answer"]})
            assert decided.status_code == 200
        else:
            run_jobs()
    assert max(board["score"]) == 2
    assert odds
    assert all(0 < shot["chance"] < 1 <= shot["points"] for shot in odds)


def test_every_prompt_has_a_control_that_offers_exactly_its_answers(owner, friend):
    unseen, seed = set(CONTROLS), 0
    while unseen:
        seed += 1
        options = {"format": "drafted" if seed % 2 else "dealt"}
        series = at_the_board(owner, friend, seed, **options)
        moves = list(random_moves(match_of(series)))
        last = max((place for place, (prompt, _) in enumerate(moves) if prompt.kind in unseen), default=-1)
        for prompt, given in moves[: last + 1]:
            if prompt.kind in unseen:
                unseen.remove(prompt.kind)
                page = (owner, friend)[prompt.seat].get(f"/series/{series.pk}/board/?after=9999").content.decode()
                values = re.findall(r'name="(?:answer|pick-0)" value="([^"]*)"', page)
                offered = [json.loads(value.replace("&quot;", '"')) for value in values]
                wanted = prompt.hand if prompt.kind == "place" else prompt.options
                assert sorted(offered, key=repr) == sorted(wanted, key=repr), prompt.kind
            answer(series, prompt.seat, given)


def test_the_turn_badge_does_not_run_ahead_of_the_story(owner, friend):
    series = at_the_board(owner, friend, 1)
    for seat, prompt in match_of(series).pending.items():
        answer(series, seat, prompt.hand)
    shooter = (owner, friend)[next(iter(match_of(series).pending))]
    tip_off = shooter.reads(f"/series/{series.pk}/board/", after=0)
    assert ("shoots first" in tip_off, "Your turn" in tip_off.split("Card Court", 1)[1]) == (True, False)


def test_a_dealt_hand_and_its_lanes_reach_nobody_else(owner, friend, anonymous):
    series = at_the_board(owner, friend, 1)
    match = match_of(series)
    hand = match.pending[0].hand
    answer(series, 0, hand)
    names = [match.setup.cards[card].name for card in hand]
    for visitor, sees in ((owner, True), (friend, False), (anonymous, False)):
        for response in (visitor.get(f"/series/{series.pk}/board/"), visitor.api.get(f"series/{series.pk}/board/")):
            assert [name in response.content.decode() for name in names] == [sees] * 3


def test_a_replay_shows_every_step_and_a_resignation_keeps_the_games_played(owner, friend, anonymous):
    series = at_the_board(owner, friend, 2, format="drafted")
    match = match_of(series)
    for prompt, given in random_moves(match):
        if match.state.deals == 2 and prompt.kind == "turn":
            break
        answer(series, prompt.seat, given)
    owner.api.post(f"series/{series.pk}/resign/")
    assert series.games.count() == 1
    assert "owner resigned" in anonymous.reads(series.get_absolute_url())
    steps = sum(event.only is None for event in match.events)
    story = " ".join(text_of(anonymous.get(f"/series/{series.pk}/replay/?step={step}")) for step in range(steps + 1))
    assert all(words in story for words in ("Up for the draft", "shoots first", "is outside", "wins the Game"))
    assert len(anonymous.get(f"/series/{series.pk}/export/").json()["setup"]["cards"]) == 40


def test_the_games_index_leads_to_each_games_rules_and_board(anonymous):
    for page in ("/rules/", "/rules/pickup/", "/play/"):
        assert 'href="/games/"' in anonymous.get(page).content.decode()
    index = anonymous.get("/games/").content.decode()
    assert all(f'href="{rules}"' in index for rules in ("/rules/", "/rules/pickup/"))
    for page in ("/", "/cards/", "/sets/"):
        html = anonymous.get(page).content.decode()
        assert all(f'href="{link}' in html for link in ("/pickup/sets/", "/rules/hexhoops/"))
    assert "Choose your lanes" in anonymous.submits("/play/now/", game="pickup")


def test_a_played_series_counts_in_pickups_rivalry_and_ratings_and_not_in_those_of_legends(owner, friend):
    series = at_the_board(owner, friend, 5)
    play_at_random(series)
    series.refresh_from_db()
    won = [series.winner == 0, series.winner == 1]

    assert owner.api.get("rivalries/owner/friend/", {"game": "pickup"}).json()["series"] == won
    assert owner.api.get("rivalries/owner/friend/", {"game": "legends"}).json()["series"] == [0, 0]
    ratings = {
        game: owner.api.get("ratings/", {"game": game, "provisional": 1}).json()["results"]
        for game in ("pickup", "legends")
    }
    assert ratings["pickup"][0]["gm"] == series.seats.get(number=series.winner).gm.slug
    assert ratings["legends"] == []
    for page in ("/history/", "/gms/owner/", "/gms/owner/vs/friend/", "/leaderboard/", "/records/"):
        assert re.search("owner.*friend|friend.*owner", owner.reads(page, game="pickup").split("Inbox")[1]), page


def test_a_withdrawn_set_is_not_dealt_to_other_gms_who_had_agreed_on_it(owner, friend, stranger):
    mine = import_cards(owner=owner.gm, name="Shoebox", content=SHEET).card_set
    publish_set(card_set=mine, gm=owner.gm, published=True)
    played = at_the_board(friend, stranger, 1, cards=str(mine.pk))
    friend.api.post(f"series/{played.pk}/resign/")
    terms = Terms("played", game="pickup", options={"cards": str(mine.pk)})
    waiting = send_challenge(gm=friend.gm, terms=terms, listed=True)

    publish_set(card_set=mine, gm=owner.gm, published=False)
    for path in (f"challenges/{waiting.pk}/accept/", f"series/{played.pk}/rematch/"):
        assert "choice of cards is no longer available" in stranger.api.post(path).json().get("detail", "")
    assert Series.objects.count() == 1


def test_a_leagues_members_play_their_fixture_with_the_organisers_own_cards(owner, friend, stranger):
    mine = import_cards(owner=owner.gm, name="Shoebox", content=SHEET).card_set
    league = league_of(owner.gm, friend.gm, stranger.gm, game="pickup", format="dealt", options={"cards": str(mine.pk)})
    fixtures = start_season(gm=owner.gm, league=league).fixtures.all()
    fixture = next(one for one in fixtures if {*one.gm_ids} == {friend.gm.pk, stranger.gm.pk})
    challenge = challenge_for(gm=friend.gm, fixture=fixture, kind="played", pace="untimed")
    with seeded(1):
        series = accept(challenge=challenge, gm=stranger.gm)
    play_at_random(series)
    again = accept(challenge=rematch(series=series, gm=friend.gm), gm=stranger.gm)
    assert [one.log.setup["set_name"] for one in (series, again)] == ["Shoebox"] * 2
