import io
import json
from datetime import timedelta
from importlib.resources import files as files_of
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from accounts.gms import gm_of, sign_up
from accounts.guests import new_visitor
from accounts.mail import letters
from accounts.models import GM, Block, Report, Takedown, User
from cardcourt.personal.deletion import delete_account
from cardcourt.personal.relations import RELATIONS, Fate, Rows
from cardcourt.personal.visitors import KEPT_FOR
from cards import catalogue
from cards.collection.owning import own
from cards.models import CardSet, Player, Ruleset, SeasonLine
from cards.own_sets import copy_shared_set
from cards.pickup.models import PickupSet
from cards.pickup.sets import import_cards
from cards.sheets.options import Options
from cards.sheets.uploads import upload_sheet
from decks.editing import copy_deck, create_deck, update_deck
from decks.lists import read_list
from decks.models import Deck
from decks.plans import plan_of
from jobs import upkeep
from jobs.running import run_job
from matches.board.services import call_off, resign
from matches.challenges.services import accept, play_a_bot_now, send_challenge
from matches.challenges.terms import Terms
from matches.leagues.seasons import start_season
from matches.leagues.services import change_league, enter_deck
from matches.leagues.simulating import start_simulating
from matches.models import Challenge, League, Outcome, Rating, Series
from matches.records.keeping import rebuild_records
from matches.results import changes
from matches.simulation import start_exhibition
from tests.support import board, results
from tests.support.cast import PASSWORD, Visitor
from tests.support.catalogue import copy_of_starter, run_jobs, starter

# It is in her name and in all that she writes, so one search finds whatever is left of them.
MARK = "zelda"


@pytest.fixture
def zelda(db):
    user = sign_up(username="Zelda", password=PASSWORD)
    User.objects.filter(pk=user.pk).update(email="zelda@example.com")
    return Visitor(gm_of(user))


def import_a_set(gm, name):
    sheet = b"Player,Season,G,PPG,APG,RPG,SPG,BPG\nAnn Other,2002-03,70,9.0,1.0,1.0,1.0,1.0"
    upload_sheet(gm=gm, file=SimpleUploadedFile("lines.csv", sheet), options=Options())
    run_jobs()
    upload_sheet(gm=gm, file=SimpleUploadedFile("zelda.csv", b"Number,Player\n1,Ann Other"), options=Options(set=name))
    run_jobs()
    return CardSet.objects.get(owner=gm, name=name)


@pytest.fixture
def career(zelda, friend):
    gm, deck, theirs = zelda.gm, copy_of_starter(zelda.gm), copy_of_starter(friend.gm, "Eighties Greats")
    update_deck(deck=deck, notes="Zelda's plan")
    update_deck(deck=theirs, notes="A secret plan")
    played = board.agreed(gm, friend.gm, decks=(deck, theirs))
    resign(series=played, gm=gm)
    logged = results.agreed(gm, friend.gm, "3-1", note="At Zelda's", decks=("Zelda's best", ""))
    changes.dispute(by=gm, result=results.logged(friend.gm, gm, "3-0", day=1), reason="Zelda was away")
    results.logged(gm, "Zelda's dad", "3-2")
    own(gm=gm, cards=[import_a_set(gm, "2003-04 Zelda").cards.get().pk, deck.star_id])
    copy_deck(deck=Deck.objects.starters().filter(game="hexhoops").first(), owner=gm)
    PickupSet.objects.create(owner=gm, name="Zelda's five", key="five")
    zelda.api.post("rulesets/", {"name": "Zelda's rules"})
    assert Ruleset.objects.filter(owner=gm).exists()
    return SimpleNamespace(deck=deck, theirs=theirs, played=played, logged=logged)


def tables_with(text):
    def holds(model):
        return any(text in repr(row).lower() for row in model._base_manager.values_list())

    return [model._meta.label for model in apps.get_models() if holds(model)]


def test_export_and_deletion_are_told_of_every_field_that_points_at_a_gm_or_a_user(owner):
    pointing = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (GM, User)
    }
    assert {relation.field for relation in RELATIONS} == pointing, "Mend cardcourt/personal/relations.py."
    exported = [relation.export.name for relation in RELATIONS if isinstance(relation.export, Rows)]
    assert len(exported) == len({*exported})


def test_an_export_has_what_is_theirs_and_nobody_s_secrets(zelda, friend, career):
    running = board.agreed(zelda.gm, friend.gm, seed=987654321)
    league = results.league_of(friend.gm, zelda.gm)
    response = zelda.get("/account/export/")
    assert response["Content-Disposition"].startswith('attachment; filename="card-court-zelda-')
    archive = ZipFile(io.BytesIO(response.getvalue()))
    files = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}

    def only(start, end=""):
        [text] = [text for name, text in files.items() if name.startswith(start) and name.endswith(end)]
        return text

    assert json.loads(files["account.json"])["email"] == "zelda@example.com"
    plan = read_list(only(f"decks/{career.deck.pk}-", ".txt"), gm=zelda.gm)
    assert (plan.cards, plan.notes) == (plan_of(career.deck).cards, "Zelda's plan")
    assert json.loads(only("decks/", ".playbook.json"))
    assert "Ann Other" in only("sets/")
    assert "Ann Other" in files["collection.csv"]
    assert career.deck.star.name in files["collection.csv"]
    assert json.loads(only("rulesets/"))["name"] == "Zelda's rules"
    assert [line.split(",")[1:5] for line in files["results.csv"].splitlines()[1:]] == [
        ["Zelda", "friend", "3", "1"],
        ["Zelda", "Zelda's dad", "3", "2"],
        ["Zelda", "friend", "0", "0"],
    ]
    assert json.loads(only("replays/"))["id"] == career.played.pk
    assert json.loads(files["data/season-lines.json"])[0]["player_name"] == "Ann Other"
    assert "Zelda was away" in files["data/result-changes.json"]

    undrawn = [card.name for card in plan_of(career.theirs).cards if card.name not in str(career.played.log.events)]
    assert any(name not in only("replays/") for name in undrawn)
    user, everything = zelda.gm.user, "".join(files.values())
    for secret in ("A secret plan", user.password, user.tokens.get().digest, str(running.seed), league.invite):
        assert secret not in everything
    assert ZipFile(io.BytesIO(zelda.api.get("accounts/me/export/").getvalue())).namelist() == archive.namelist()


def test_exports_and_guesses_at_the_password_are_limited(zelda, settings):
    settings.LIMITS = {"exports": 1, "wrong-passwords": 1}
    assert (zelda.get("/account/export/").status_code, zelda.api.get("accounts/me/export/").status_code) == (200, 429)
    zelda.post("/account/delete/", {"password": "a guess"})
    assert zelda.api.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 429


def test_deletion_asks_for_the_password_and_ends_every_way_in(zelda, friend):
    elsewhere = Visitor(zelda.gm)
    assert "That is not your password" in zelda.submits("/account/delete/", password="a guess")
    assert friend.api.post("accounts/me/delete/", {}).status_code == 400
    assert User.objects.count() == 2

    assert "Your account is deleted" in zelda.submits("/account/delete/", password=PASSWORD)
    assert friend.api.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 204
    assert not User.objects.exists()
    assert (elsewhere.get("/account/").status_code, elsewhere.api.get("accounts/me/").status_code) == (302, 401)
    assert gm_of(sign_up(username="Zelda", password=PASSWORD)).pk != zelda.gm.pk


def test_nothing_that_was_theirs_or_names_them_is_left(zelda, friend, career):
    call_off(series=board.agreed(zelda.gm, friend.gm), gm=zelda.gm)
    start_exhibition(gm=zelda.gm, decks=[career.deck, starter()])
    send_challenge(gm=zelda.gm, opponent=friend.gm, deck=career.deck)
    changes.correct(by=zelda.gm, result=career.logged, card=results.card("3-0", note="Zelda again"))
    update_deck(deck=(copied := copy_of_starter(zelda.gm, visibility="public")), name="Run and Gun")
    copy_deck(deck=Deck.objects.get(pk=copied.pk), owner=friend.gm)
    season = results.season_of(friend.gm, zelda.gm)
    enter_deck(gm=zelda.gm, league=season.league, member=zelda.gm, deck=(illegal := copy_of_starter(zelda.gm)))
    illegal.slots.last().delete()
    stopped = start_simulating(gm=friend.gm, season=season)
    run_job(stopped.pk)
    assert "Zelda's deck" in friend.reads(season.get_absolute_url())
    about_her = {"kind": "deck", "subject_id": career.deck.pk, "title": career.deck.name, "owner": zelda.gm}
    Report.objects.create(by=friend.gm, **about_her)
    Takedown.objects.create(**about_her)
    Block.objects.create(by=friend.gm, gm=zelda.gm)
    letters.order("reset", "Zelda@example.com")
    friend.api.post("tokens/", {"username": "zelda", "password": "a guess"})
    assert {"axes.AccessAttempt", "jobs.Job", "matches.Change", "accounts.Notice"} < {*tables_with(MARK)}

    delete_account(gm=zelda.gm)

    connection.check_constraints()
    assert tables_with(MARK) == []
    assert [one.field for one in RELATIONS if one.fate is not Fate.KEPT and one.rows_of(zelda.gm).exists()] == []
    assert not Series.objects.filter(kind="exhibition").exists()
    assert not Challenge.objects.filter(status="open").exists()


def test_an_opponent_s_record_rating_and_replays_survive(zelda, friend, career):
    def standing():
        outcomes = Outcome.objects.order_by("series", "seat").values_list("series", "gm", "won", "rated")
        return list(outcomes), list(Rating.objects.order_by("gm").values_list("gm", "mu", "sigma"))

    changes.delete(by=friend.gm, result=career.logged)
    run_jobs()
    before = standing()
    delete_account(gm=zelda.gm)
    former = GM.objects.get(pk=zelda.gm.pk)

    assert results.record(friend, friend.gm, former) == [1, 1]
    decks = list(Outcome.objects.order_by("series", "seat").values_list("deck_name"))
    rebuild_records()
    assert standing() == before
    assert len(before[1]) == 2
    assert list(Outcome.objects.order_by("series", "seat").values_list("deck_name")) == decks
    series, result = career.played.get_absolute_url(), career.logged.get_absolute_url()
    for page in (series, f"{series}replay/", result, former.get_absolute_url(), friend.gm.get_absolute_url()):
        assert f"Former GM {former.pk}" in friend.reads(page)
    assert friend.api.get(f"results/{career.logged.pk}/").json()["status"] == "confirmed"


def test_a_series_under_way_is_resigned_and_an_agreed_simulation_is_finished(zelda, friend):
    deck = copy_of_starter(zelda.gm)
    at_the_board, not_begun = board.agreed(friend.gm, zelda.gm), board.agreed(friend.gm, zelda.gm)
    board.play(at_the_board, until=board.in_game(1))
    at_a_table = board.at_a_table(zelda.gm, friend.gm)
    offer = send_challenge(gm=zelda.gm, opponent=friend.gm, deck=deck, terms=Terms("simulated"))
    simulated = accept(challenge=offer, gm=friend.gm, deck=starter())
    assert "You give up 2 Series that are under way" in zelda.reads("/account/delete/")

    delete_account(gm=zelda.gm)
    run_jobs()

    assert (board.fresh(at_the_board).winner, board.fresh(at_the_board).ending) == (0, "resigned")
    assert board.fresh(not_begun).status == "stopped"
    assert board.fresh(simulated).finished
    assert not Series.objects.filter(pk=at_a_table.pk).exists()
    assert f"Former GM {zelda.gm.pk} resigned" in friend.reads("/inbox/")


def test_a_league_passes_to_its_longest_standing_member_and_plays_on(zelda, friend, stranger):
    league = results.league_of(zelda.gm, "Dad", friend.gm, stranger.gm)
    results.league_of(zelda.gm, "Dad", name="Kitchen League")
    season = start_season(gm=zelda.gm, league=league, playoff_places=2)
    results.settle(season, "Zelda 3-0 friend")

    delete_account(gm=zelda.gm)

    assert (League.objects.get().organiser, League.objects.get().invite != league.invite) == (friend.gm, True)
    assert "You now organise Garage League" in friend.reads("/inbox/")
    season = League.objects.get().seasons.get()
    assert season.fixtures.filter(series__status="finished").count() == 1
    results.settle(season, "friend 3-1 stranger")
    results.settle(season, "friend 3-2 stranger")
    assert League.objects.get().seasons.get().champion == friend.gm
    assert "Former GM" in friend.reads(season.get_absolute_url())


def test_a_league_plays_on_with_its_former_organiser_s_pickup_set(zelda, friend, stranger):
    sheet = (files_of("cards.pickup") / "house.csv").read_bytes()
    chosen = {"cards": str(import_cards(owner=zelda.gm, name="Driveway", content=sheet).card_set.pk)}
    league = results.league_of(zelda.gm, friend.gm, stranger.gm, game="pickup", format="dealt", options=chosen)
    start_season(gm=zelda.gm, league=league, playoff_places=2)

    delete_account(gm=zelda.gm)

    same = {"format": "dealt", "ruleset": None, "abilities": True, "options": chosen, "public": False}
    league = change_league(gm=friend.gm, league=League.objects.get(), name="Renamed", **same)
    start_simulating(gm=friend.gm, season=league.seasons.get())
    run_jobs()
    assert Series.objects.get().finished


def test_sets_and_house_rules_stay_for_those_who_use_them(zelda, friend):
    collected, unused = import_a_set(zelda.gm, "2003-04 Shoebox"), CardSet.objects.create(owner=zelda.gm, year=2000)
    plan = plan_of(starter())
    edition, copies = copy_shared_set(gm=zelda.gm, source=plan.set)
    for card_set in (edition, collected):
        catalogue.update_set(card_set=card_set, gm=zelda.gm, published=True)
    cards = edition.cards.with_faces().in_bulk()
    plan.set, plan.star, plan.cards = edition, cards[copies[plan.star.pk]], [cards[copies[it.pk]] for it in plan.cards]
    plan.ruleset = Ruleset.objects.get(pk=zelda.api.post("rulesets/", {"name": "Garage rules"}).json()["id"])
    deck = create_deck(owner=friend.gm, plan=plan)
    own(gm=friend.gm, cards=[collected.cards.get().pk])

    delete_account(gm=zelda.gm)
    catalogue.refresh(CardSet.objects.filter(owner=zelda.gm))

    deck.refresh_from_db()
    assert (deck.legal, deck.ruleset.name, deck.ruleset.retired) == (True, "Garage rules", True)
    assert friend.gm.owned_cards.get().card.face.ppg == 9
    assert not CardSet.objects.filter(pk=unused.pk).exists()
    assert SeasonLine.objects.filter(owner=zelda.gm).count() == Player.objects.filter(owner=zelda.gm).count() == 1


def test_a_collection_does_not_keep_a_set_that_its_owner_has_made_private(zelda, friend):
    collected = import_a_set(zelda.gm, "2003-04 Shoebox")
    catalogue.update_set(card_set=collected, gm=zelda.gm, published=True)
    own(gm=friend.gm, cards=[collected.cards.get().pk])
    catalogue.update_set(card_set=collected, gm=zelda.gm, published=False)
    delete_account(gm=zelda.gm)
    assert not CardSet.objects.filter(pk=collected.pk).exists()


@pytest.mark.parametrize("in_bulk", [False, True])
def test_the_admin_deletes_an_account_as_its_gm_would(zelda, staff, in_bulk):
    copy_of_starter(zelda.gm, visibility="public")
    users, pk = "/admin/accounts/user/", zelda.gm.user_id
    url, chosen = (
        (users, {"action": "delete_selected", "_selected_action": pk}) if in_bulk else (f"{users}{pk}/delete/", {})
    )
    assert "Opponents keep their records" in staff.submits(url, **chosen)
    staff.submits(url, post="yes", **chosen)
    assert tables_with(MARK) == []
    assert not zelda.gm.decks.exists()


def test_the_admin_has_no_other_way_to_end_an_account(zelda, staff):
    assert staff.post(f"/admin/accounts/gm/{zelda.gm.pk}/delete/", {"post": "yes"}).status_code == 403
    assert b'name="is_active"' not in staff.get(f"/admin/accounts/user/{zelda.gm.user_id}/change/").content
    assert "Nobody else could" in staff.submits(f"/admin/accounts/user/{staff.gm.user_id}/delete/", post="yes")


def test_the_last_superuser_cannot_leave_a_site_that_has_members(staff, friend):
    assert "Nobody else could run this site" in staff.submits("/account/delete/", password=PASSWORD)
    User.objects.filter(gm=friend.gm).update(is_staff=True, is_superuser=True)
    assert "Your account is deleted" in staff.submits("/account/delete/", password=PASSWORD)


def test_upkeep_forgets_a_visitor_a_month_after_their_last_series(owner):
    gone, returning, new = new_visitor(), new_visitor(), new_visitor()
    old, recent = (play_a_bot_now(gm=visitor, game="legends") for visitor in (gone, returning))
    long_ago = timezone.now() - KEPT_FOR - timedelta(hours=1)
    GM.objects.exclude(pk=new.pk).update(joined=long_ago)
    Series.objects.filter(pk=old.pk).update(created=long_ago)

    upkeep.enqueue_due_chores()
    run_jobs()

    assert {*GM.objects.exclude(kind="house")} == {returning, new, owner.gm}
    assert list(Series.objects.all()) == [recent]
