from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from cards.collection.owning import own
from decks.editing import remove_card, update_deck
from decks.models import Deck
from decks.plans import plan_of
from jobs.models import OPEN, Job
from jobs.running import due_jobs, run_job, take_for_relay
from matches.lab import running, services
from matches.lab.local import run_here
from matches.lab.quota import quota_of
from matches.models import Series, Study
from matches.simulation import start_exhibition
from rules.errors import Refusal
from rules.legends.lab import experiment
from tests.support.catalogue import copy_of_starter, run_jobs, starter


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(experiment, "PIECE", 5)


def odds(gm, **options):
    return services.start_odds(**{"gm": gm, "deck": starter(), "series": 42, "seed": 3} | options)


def fresh(study):
    return Study.objects.get(pk=study.pk)


def test_the_answer_is_the_same_in_any_order_over_any_lanes_and_with_steps_repeated(owner, settings, monkeypatch):
    plain = odds(owner.gm)
    run_jobs()
    settings.WORKERS = 7
    shuffled = odds(owner.gm)
    while job := due_jobs().order_by("-id").first():
        run_job(job.pk)
        if job.pk % 2:
            running.HANDLER.run(job)
    monkeypatch.setattr(experiment, "PIECE", 100)
    assert fresh(plain).findings == fresh(shuffled).findings == run_here(plain.experiment)
    assert (fresh(shuffled).status, fresh(shuffled).played, Series.objects.count()) == ("done", 42, 0)


def test_a_piece_that_two_workers_play_at_once_is_counted_once(owner, monkeypatch):
    study = odds(owner.gm, series=6)
    job, play = due_jobs().get(payload__lane=1), type(study.experiment).play

    def overtaken(self, piece):
        monkeypatch.setattr(type(self), "play", play)
        running.HANDLER.run(job)
        return play(self, piece)

    monkeypatch.setattr(type(study.experiment), "play", overtaken)
    running.HANDLER.run(job)
    assert (fresh(study).played, fresh(study).lanes) == (5, [0, 3])


def test_a_match_goes_first_and_then_the_first_piece_of_a_new_study(owner, friend):
    odds(friend.gm)
    run_job(take_for_relay())
    new = odds(owner.gm)
    match = start_exhibition(gm=owner.gm, decks=[starter(), starter()])
    assert take_for_relay() == match.job_id
    assert Job.objects.get(pk=take_for_relay()).payload == {"study": new.pk, "round": 0, "lane": 0}


def test_an_estimate_shows_after_one_step_sharpens_and_is_kept_when_the_study_is_stopped(owner):
    study = owner.api.post("studies/odds/", {"deck": starter().pk, "series": 1000}).data
    assert (study["findings"], quota_of(owner.gm).used) == (None, 1000)
    widths = []
    for steps in (1, 7):
        for _ in range(steps):
            run_job(take_for_relay())
        rate = owner.api.get(f"studies/{study['id']}/").data["findings"]["win_rate"]
        widths.append(rate["high"] - rate["low"])
    assert widths[0] > widths[1]
    stopped = owner.api.post(f"studies/{study['id']}/stop/").data
    assert (stopped["status"], stopped["findings"]["series"], quota_of(owner.gm).used) == ("stopped", 36, 36)
    assert not Job.objects.filter(status__in=OPEN).exists()
    assert "Stopped after 36 of 1,000 Series. You stopped it." in owner.reads(f"/studies/{study['id']}/")


def test_cancelling_one_of_its_jobs_or_upgrading_the_rules_stops_a_study(owner):
    study = odds(owner.gm)
    Study.objects.update(rules_version=0)
    run_jobs()
    assert "rules were upgraded" in fresh(study).why_stopped
    assert set(Job.objects.values_list("status", flat=True)) == {"failed", "cancelled"}


def test_the_quota_counts_strong_bots_for_more_outlives_the_deck_and_comes_back_in_a_day(owner, friend, settings):
    settings.LAB_QUOTA = 100
    deck = copy_of_starter(owner.gm)
    odds(owner.gm, deck=deck, series=7, bots=["strong", "quick"])
    deck.delete()
    with pytest.raises(Refusal, match="take 10 Series of your quota, and 9 of your 100 are left"):
        odds(owner.gm, series=10)
    odds(friend.gm, series=100)
    Study.objects.update(created=timezone.now() - timedelta(hours=25))
    odds(owner.gm, series=10)
    odds(owner.gm, series=10)
    with pytest.raises(Refusal, match="3 studies running"):
        odds(owner.gm, series=1)


def test_the_field_is_the_other_public_legal_decks_of_the_format(owner, friend):
    copy_of_starter(friend.gm, visibility="public")
    copy_of_starter(friend.gm, "Eighties Greats")
    broken = copy_of_starter(owner.gm, visibility="public")
    remove_card(deck=broken, card=broken.star)
    study = odds(owner.gm, series=10)
    run_jobs()
    rivals = {row.name: row.win_rate.trials for row in fresh(study).findings.rivals}
    assert rivals == {"Eighties Greats": 5, "friend's Class of 2004": 5}
    assert "Series won, by opponent" in owner.reads(study.get_absolute_url())

    Deck.objects.exclude(pk=starter().pk).update(visibility="private")
    with pytest.raises(Refusal, match="No other public deck"):
        odds(owner.gm)


def test_what_cannot_be_studied_is_refused_with_the_reason(owner, friend):
    short, private = copy_of_starter(owner.gm), copy_of_starter(friend.gm)
    remove_card(deck=short, card=short.star)
    deck = starter().pk
    for route, body, reason in [
        ("odds", {"deck": short.pk}, "holds 20 cards; you have 19"),
        ("odds", {"deck": deck, "against": starter("Showtime Lakers").pk}, "one format"),
        ("odds", {"deck": deck, "against": private.pk}, "no deck with the id"),
        ("odds", {"deck": deck, "bots": ["quick", "genius"]}, "no bot called"),
        ("odds", {"deck": deck, "series": 10**9}, "less than or equal to 100000"),
        ("odds", {"deck": 10**30}, "no deck with the id"),
        ("improve", {"deck": short.pk}, "not legal"),
        ("improve", {"deck": deck}, "Copy this one first"),
        ("balance", {"ruleset": 999}, "no ruleset with the id"),
    ]:
        response = owner.api.post(f"studies/{route}/", body)
        assert (response.status_code, reason in str(response.data)) == (400, True), response.data
    assert "you have 19" in owner.submits(f"/decks/{short.pk}/lab/", series=200, bot="quick")
    assert not Study.objects.exists()


def test_a_balance_report_is_made_from_a_rulesets_page(owner):
    url = f"/rulesets/{starter().ruleset_id}/balance/"
    assert "0 of 2,000 Series" in owner.submits(url, series=2000, bot="quick")
    for _ in range(6):
        run_job(take_for_relay())
    page = owner.reads(Study.objects.get().get_absolute_url())
    assert all(part in page for part in ("of Games go to Home", "Overtime comes in", "Film Room", "Hot Hand"))
    assert "Your earlier reports" in owner.reads(url)


@pytest.fixture
def weak_deck(owner):
    """The twenty lowest scorers of a starter set."""
    deck = copy_of_starter(owner.gm, "Pace and Space")
    cards = list(plan_of(deck).pool(owner.gm).filter(face__unplayable="").order_by("face__ppg", "pk"))
    update_deck(deck=deck, cards=cards[:20], star=cards[0])
    return deck, cards[20:]


def test_improve_proposes_from_the_collection_alone_and_its_changes_are_made_as_one_version(owner, weak_deck):
    deck, better = weak_deck
    with pytest.raises(Refusal, match="Your collection has no other card"):
        services.start_improving(gm=owner.gm, deck=deck, owned_only=True)
    own(gm=owner.gm, cards=[card.pk for card in better[-3:]])
    study = services.start_improving(gm=owner.gm, deck=deck, owned_only=True, series=300, seed=1)
    first_round = study.experiment
    run_jobs()
    found, before, version = fresh(study).findings, plan_of(deck).cards, deck.version
    assert msgspec.to_builtins(found) == msgspec.to_builtins(run_here(first_round))
    added = {proposal.add.id for proposal in found.proposals if proposal.add}
    assert added
    assert added <= {card.pk for card in better[-3:]}

    url = f"/studies/{study.pk}/apply/"
    assert "Choose at least one" in owner.submits(url)
    assert owner.api.post(f"studies/{study.pk}/apply/", {"proposals": [99]}).status_code == 400
    assert plan_of(deck).cards == before
    assert "The changes are made" in owner.submits(url, proposals=list(range(len(found.proposals))))
    deck.refresh_from_db()
    assert {card.pk for card in plan_of(deck).cards} - {card.pk for card in before} == added
    (star,) = [proposal.star.id for proposal in found.proposals if proposal.star]
    assert (deck.legal, deck.version, deck.star_id) == (True, version + 1, star)
    assert owner.api.post(f"studies/{study.pk}/apply/").data == {"deck": deck.pk, "version": version + 1}

    update_deck(deck=deck, cards=better[:-3] + before[-3:])
    assert "is no longer in the deck" in owner.api.post(f"studies/{study.pk}/apply/").data["detail"]
