import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from accounts.guests import guest_of
from accounts.models import GM
from decks.lists import write_list
from decks.plans import plan_of
from matches.models import Series
from matches.table.services import record_result
from rules.legends.player_events import PLAYER_EVENTS
from tests.support.board import answer, asks, at_a_table, fresh, house_rules, in_game, match_of, play, random_moves
from tests.support.cast import text_of
from tests.support.catalogue import copy_of_starter, starter
from tests.support.results import record


@pytest.fixture
def table(owner):
    return at_a_table(owner.gm, guest_of(host=owner.gm, name="Cy"))


def test_the_second_gm_needs_no_account_and_pastes_a_deck(owner):
    pasted = write_list(plan_of(starter("Eighties Greats"))).replace("\n", "\r\n")
    assert "Pass the phone to owner" in owner.submits("/tables/new/", opponent="Cy", deck=starter().pk, pasted=pasted)
    assert [(seat.gm.kind, seat.deck_name) for seat in Series.objects.get().seats.all()][1] == (
        "guest",
        "Eighties Greats",
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "for both GMs, or for neither"),
        ({"pasted": "Format: tier\nSet: 1986-87 Starter\nMichael Jordon"}, "Did you mean Michael Jordan?"),
        ({"borrowed": 3}, "one format"),
        ({"borrowed": 1, "registered": "on"}, "No GM is called"),
    ],
)
def test_a_table_that_cannot_be_laid_says_why_and_leaves_nothing(owner, fields, message):
    assert message in owner.submits("/tables/new/", opponent="Cy", deck=starter().pk, **fields)
    assert (Series.objects.count(), GM.objects.filter(kind="guest").count()) == (0, 0)


def test_the_team_is_the_star_and_the_cards_that_were_tapped(table):
    prompt, _ = play(table, until=asks("draw"))
    answer(table, prompt.seat, prompt.market[-7:])
    team = match_of(table).state.teams[prompt.seat]
    assert team.roster == [team.star, *prompt.market[-7:]]


def test_a_market_is_laid_out_by_surname(table, owner):
    prompt, _ = play(table, until=asks("draw"))
    page = owner.get(f"/series/{table.pk}/board/", {"holding": prompt.seat}).content.decode()
    names = re.findall(r'</small> <b class="\w*">(.+?)</b>', page)
    assert (len(names), names) == (19, sorted(names))


def test_each_hand_is_behind_its_own_gms_screen(table, owner):
    play(table, until=asks("place_events"))
    hands = [{PLAYER_EVENTS[key].text for key in team.hand} for team in match_of(table).state.teams]
    assert not hands[0] & hands[1]
    for holding, visible in (("", set()), (0, hands[0]), (1, hands[1])):
        page = owner.reads(f"/series/{table.pk}/board/", holding=holding)
        assert {text for text in hands[0] | hands[1] if text in page} == visible
        assert ("Pass the phone" in page, "REB" in page) == (not visible, bool(visible))


def test_undo_takes_back_one_decision_even_across_games_and_a_double_tap_only_one(table, owner):
    play(table, until=in_game(2))
    log, version = fresh(table).log, fresh(table).version
    owner.post(f"/tables/{table.pk}/undo/", {"version": version})
    assert "nothing was taken back" in owner.submits(f"/tables/{table.pk}/undo/", version=version)
    assert fresh(table).log.decisions == log.decisions[:-1]
    answer(table, *log.decisions[-1])
    assert (fresh(table).log.events, fresh(table).log.checkpoint) == (log.events, log.checkpoint)


@pytest.mark.parametrize("decks", [("Class of 2004", "Eighties Greats"), ()], ids=["decks", "score-only"])
def test_the_result_goes_into_the_history_once_it_is_recorded(owner, stranger, decks):
    table = at_a_table(owner.gm, guest_of(host=owner.gm, name="Cy"), decks=decks)
    assert "not over yet" in owner.submits(f"/tables/{table.pk}/record/")
    play(table)
    assert "Record the result" in owner.reads(f"/series/{table.pk}/board/")
    assert not Series.objects.counted().exists()
    owner.post(f"/tables/{table.pk}/record/")
    result, series = match_of(table).result(), Series.objects.counted().get()
    assert (series, series.kind, series.games.count()) == (table, "logged", len(result.games))
    assert f"owner {'Class of 2004 ' * bool(decks)}{result.score[0]}–{result.score[1]} Cy" in stranger.reads(
        "/history/"
    )
    assert "Game 3" in stranger.reads(series.get_absolute_url())
    assert "wins the Series" in stranger.reads(f"/series/{series.pk}/replay/", step=999)


def test_a_registered_opponents_record_waits_for_their_consent(owner, friend):
    table = at_a_table(owner.gm, friend.gm, decks=())
    assert "against owner" not in friend.reads("/play/")
    assert friend.get(f"/series/{table.pk}/board/").status_code == 404
    play(table)
    assert "once friend confirms it" in owner.submits(f"/tables/{table.pk}/record/", after=999)
    assert friend.api.get("rivalries/friend/owner/").json()["series"] == [0, 0]
    friend.api.post(f"results/{fresh(table).logged.pk}/confirm/")
    assert sum(friend.api.get("rivalries/friend/owner/").json()["series"]) == 1


def test_the_play_page_leads_to_a_table_only_in_a_game_that_has_one(owner):
    assert ("Set up a table" in owner.reads("/play/"), "Set up a table" in owner.reads("/play/", game="pickup")) == (
        True,
        False,
    )
    assert "has no mode for a real table" in text_of(owner.get("/tables/new/", {"game": "pickup"}))


@pytest.mark.parametrize("decks", [{}, {"deck": 1, "borrowed": 2}], ids=["score-only", "decks"])
def test_a_table_takes_a_house_ruleset(owner, decks):
    owner.post("/tables/new/", {"opponent": "Cy", "ruleset": house_rules(owner.gm).pk, **decks})
    assert len(Series.objects.get().log.setup["ruleset"]["abilities"]) == 4


def test_the_api_plays_a_table_for_both_seats_and_undoes_and_records_it(owner):
    board = owner.api.post("tables/", {"opponent": "Cy"}).json()
    table, path = Series.objects.get(pk=board["id"]), f"series/{board['id']}/"
    for prompt, given in random_moves(match_of(table)):
        asked = owner.api.get(f"{path}board/", {"seat": prompt.seat}).json()["prompt"]
        assert (asked["seat"], asked["kind"]) == (prompt.seat, prompt.kind)
        move = {"prompt": asked["number"], "seat": prompt.seat, "answer": given}
        board = owner.api.post(f"{path}decisions/", move).json()
    undone = [owner.api.post(f"tables/{table.pk}/undo/", {"version": board["version"]}) for _ in range(2)]
    assert [one.status_code for one in undone] == [200, 409]
    owner.api.post(f"{path}decisions/", move | {"prompt": move["prompt"] + 1})
    assert owner.api.post(f"tables/{table.pk}/record/").json()["status"] == "finished"


def test_the_api_lays_a_table_only_with_a_format_and_decks_that_the_page_would_offer(owner, friend):
    theirs = copy_of_starter(friend.gm, visibility="public").pk
    for fields, message in (({"format": "x"}, "is not a format"), ({"deck": 1, "borrowed": theirs}, "of your own")):
        assert message in owner.api.post("tables/", {"opponent": "Cy", **fields}).json()["detail"]


def played_and_logged_by_phone(host, opponent, swapped=False):
    table = at_a_table(host.gm, opponent.gm, decks=())
    play(table)
    score = list(match_of(table).result().score)
    theirs = {"opponent": host.gm.name, "score": score if swapped else score[::-1]}
    return table, score, opponent.api.post("results/", theirs).json()["id"]


def test_a_table_asks_whether_it_is_the_series_that_the_opponent_has_logged(owner, friend):
    table, score, twin = played_and_logged_by_phone(owner, friend)
    path = f"/tables/{table.pk}/record/"
    assert "Is this the same Series?" in owner.submits(path, after=999)
    assert "has changed since" in owner.submits(path, after=999, same_as=twin + 1)
    assert fresh(table).running
    assert "owner logged it too" in owner.submits(path, same_as=twin)
    friend.api.post(f"results/{twin}/confirm/")
    counted = Series.objects.counted().get()
    assert (counted.logged.pk, counted.games.count(), fresh(table).status) == (twin, sum(score), "stopped")


def test_a_table_s_other_score_corrects_what_the_opponent_logged(owner, friend):
    table, score, twin = played_and_logged_by_phone(owner, friend, swapped=True)
    assert owner.api.post(f"tables/{table.pk}/record/", {"same_as": twin}).json()["status"] == "stopped"
    assert not Series.objects.counted().exists()
    friend.api.post(f"results/{twin}/confirm/")
    assert record(owner, owner.gm, friend.gm) == [won // 3 for won in score]


def test_the_api_records_a_table_that_it_is_told_is_another_series(owner, friend):
    table, _, twin = played_and_logged_by_phone(owner, friend)
    asked = owner.api.post(f"tables/{table.pk}/record/")
    assert (asked.status_code, asked.json().get("twin")) == (409, twin)
    assert owner.api.post(f"tables/{table.pk}/record/", {"another": True}).json()["status"] == "unconfirmed"


def test_two_tables_with_one_score_are_two_series(owner):
    for _ in range(2):
        table = at_a_table(owner.gm, guest_of(host=owner.gm, name="Cy"), decks=())
        play(table)
        record_result(series=table, gm=owner.gm)
    assert Series.objects.counted().count() == 2


def link(visitor, series, label):
    page = visitor.get(series.get_absolute_url()).content.decode()
    return html.unescape(re.search(f'href="([^"]*)">{label}<', page)[1])


def test_a_rematch_keeps_the_terms_and_names_the_other_gm(owner, friend):
    ruleset = house_rules(owner.gm)
    owner.post("/tables/new/", {"opponent": "friend", "registered": "on", "format": "team", "ruleset": ruleset.pk})
    table = Series.objects.get()
    play(table)
    record_result(series=table, gm=owner.gm)
    friend.api.post(f"results/{table.logged.pk}/confirm/")
    hosts, theirs = (
        dict(parse_qsl(urlsplit(link(one, table, "Rematch")).query, keep_blank_values=True)) for one in (owner, friend)
    )
    terms = {"game": "legends", "format": "team", "registered": "on", "abilities": ""}
    assert hosts == terms | {"opponent": "friend", "ruleset": str(ruleset.pk)}
    assert theirs == terms | {"opponent": "owner"}
    assert " checked" not in str(owner.get("/tables/new/", hosts).context["form"]["abilities"])
