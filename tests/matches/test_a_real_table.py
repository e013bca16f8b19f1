import pytest

from accounts.guests import guest_of
from accounts.models import GM
from decks.lists import write_list
from decks.plans import plan_of
from matches.models import Series
from rules.legends.player_events import PLAYER_EVENTS
from tests.support.board import answer, asks, at_a_table, fresh, in_game, match_of, play
from tests.support.catalogue import starter


@pytest.fixture
def table(owner):
    return at_a_table(owner.gm, guest_of(host=owner.gm, name="Cy"))


def test_the_second_gm_needs_no_account_and_pastes_a_deck(owner):
    pasted = write_list(plan_of(starter("Eighties Greats"))).replace("\n", "\r\n")
    assert "Pass the phone to owner" in owner.submits("/table/", opponent="Cy", deck=starter().pk, pasted=pasted)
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
    assert message in owner.submits("/table/", opponent="Cy", deck=starter().pk, **fields)
    assert (Series.objects.count(), GM.objects.filter(kind="guest").count()) == (0, 0)


def test_the_team_is_the_star_and_the_cards_that_were_tapped(table):
    prompt, _ = play(table, until=asks("draw"))
    answer(table, prompt.seat, prompt.market[-7:])
    team = match_of(table).state.teams[prompt.seat]
    assert team.roster == [team.star, *prompt.market[-7:]]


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
    owner.post(f"/series/{table.pk}/table/undo/", {"version": version})
    assert "nothing was taken back" in owner.submits(f"/series/{table.pk}/table/undo/", version=version)
    assert fresh(table).log.decisions == log.decisions[:-1]
    answer(table, *log.decisions[-1])
    assert (fresh(table).log.events, fresh(table).log.checkpoint) == (log.events, log.checkpoint)


@pytest.mark.parametrize("decks", [("Class of 2004", "Eighties Greats"), ()], ids=["decks", "score-only"])
def test_the_result_goes_into_the_history_once_it_is_recorded(owner, stranger, decks):
    table = at_a_table(owner.gm, guest_of(host=owner.gm, name="Cy"), decks=decks)
    assert "not over yet" in owner.submits(f"/series/{table.pk}/table/record/")
    play(table)
    assert "Record the result" in owner.reads(f"/series/{table.pk}/board/")
    assert not Series.objects.counted().exists()
    owner.post(f"/series/{table.pk}/table/record/")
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
    assert "once friend confirms it" in owner.submits(f"/series/{table.pk}/table/record/", after=999)
    assert friend.api.get("rivalries/friend/owner/").json()["series"] == [0, 0]
    friend.api.post(f"results/{fresh(table).logged.pk}/confirm/")
    assert sum(friend.api.get("rivalries/friend/owner/").json()["series"]) == 1
