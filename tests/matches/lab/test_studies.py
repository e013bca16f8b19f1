from datetime import timedelta

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from decks.editing import remove_card, update_deck
from decks.models import Deck
from decks.plans import plan_of
from jobs.models import OPEN, Job
from jobs.queue import cancel
from jobs.running import due_jobs, run_job, take_for_relay
from matches.lab import designs, running, services, shapes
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
    return services.start_odds(**{"gm": gm, "deck": starter(), "series": 27, "seed": 3} | options)


def follows_the_schema(findings):
    fitting = [shape(data=findings) for shape in shapes.FINDINGS.serializers]
    return findings in [as_json(shape.validated_data) for shape in fitting if shape.is_valid()]


def as_json(findings):
    return msgspec.json.decode(msgspec.json.encode(findings))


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
    assert fresh(plain).findings == fresh(shuffled).findings == as_json(run_here(plain.experiment()))
    assert (fresh(shuffled).status, fresh(shuffled).played, Series.objects.count()) == ("done", 27, 0)


def test_a_piece_that_two_workers_play_at_once_is_counted_once(owner, monkeypatch):
    study = odds(owner.gm, series=6)
    job, play = due_jobs().get(payload__lane=1), type(study.experiment()).play

    def overtaken(self, piece):
        monkeypatch.setattr(type(self), "play", play)
        running.HANDLER.run(job)
        return play(self, piece)

    monkeypatch.setattr(type(study.experiment()), "play", overtaken)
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
    for steps in (1, 3):
        for _ in range(steps):
            run_job(take_for_relay())
        rate = owner.api.get(f"studies/{study['id']}/").data["findings"]["win_rate"]
        widths.append(rate["high"] - rate["low"])
    assert widths[0] > widths[1]
    stopped = owner.api.post(f"studies/{study['id']}/stop/").data
    assert (stopped["status"], stopped["most_series"], Study.objects.get().findings["series"]) == ("stopped", 1000, 16)
    assert (Study.objects.get().design, Job.objects.filter(status__in=OPEN).count()) == (None, 0)
    assert "Stopped after 16 of 1,000 Series. You stopped it." in owner.reads(f"/studies/{study['id']}/")


def test_cancelling_one_of_its_jobs_stops_a_study_and_waits_on_no_other_jobs_lock(owner):
    study = odds(owner.gm)
    with CaptureQueriesContext(connection) as queries:
        cancel(due_jobs().first())
    assert (fresh(study).why_stopped, fresh(study).design, due_jobs().count()) == ("It was cancelled.", None, 0)
    assert any("SKIP LOCKED" in query["sql"] for query in queries) == (connection.vendor == "postgresql")


def test_upgrading_the_rules_stops_a_study_whose_design_can_no_longer_be_read(owner):
    study = odds(owner.gm)
    Study.objects.update(rules_version=0, design={"of": "another shape"})
    run_jobs()
    assert "rules were upgraded" in owner.reads(study.get_absolute_url())


def test_a_finished_study_keeps_its_findings_and_no_copy_of_any_deck(owner):
    study = odds(owner.gm, series=3)
    run_jobs()
    assert (fresh(study).design, fresh(study).counts) == (None, {})
    findings = owner.api.get(f"studies/{study.pk}/").data["findings"]
    assert (findings["series"], follows_the_schema(findings)) == (3, True)
    assert f"{findings['win_rate']['value']:.1%}" in owner.reads("/lab/")


def test_the_quota_counts_strong_bots_for_more_outlives_the_deck_and_comes_back_in_a_day(owner, friend, settings):
    spent = 30 * experiment.effort(["strong", "quick"])
    settings.LAB_QUOTA = spent + 150
    deck = copy_of_starter(owner.gm)
    odds(owner.gm, deck=deck, series=30, bots=["strong", "quick"])
    deck.delete()
    with pytest.raises(Refusal, match="take 151 Series of your quota, and 150 of your"):
        odds(owner.gm, series=151)
    odds(friend.gm, series=151)
    Study.objects.update(created=timezone.now() - timedelta(hours=25))
    odds(owner.gm, series=151)
    odds(owner.gm, series=151)
    with pytest.raises(Refusal, match="3 studies running"):
        odds(owner.gm, series=1)


def test_a_stopped_study_counts_for_what_it_played_but_never_for_nothing(owner, settings, monkeypatch):
    settings.LAB_QUOTA = 1000
    for played in (0, 850):
        study = odds(owner.gm, series=900)
        Study.objects.filter(pk=study.pk).update(played=played)
        services.stop_study(study=study)
    assert quota_of(owner.gm).used == 100 + 850
    monkeypatch.setattr(designs, "odds", lambda *_, **__: pytest.fail("It was designed before it was refused."))
    with pytest.raises(Refusal, match="take 100 Series of your quota, and 50 of"):
        odds(owner.gm, series=1)


def test_the_form_offers_no_study_that_a_whole_days_quota_could_not_allow(owner):
    page = owner.reads(f"/decks/{starter().pk}/lab/")
    assert [size in page for size in ("50,000 by quick", "2,000 by strong", "50,000 by strong")] == [True, True, False]


def test_a_long_title_is_cut_to_fit(owner):
    deck = copy_of_starter(owner.gm)
    deck.name, deck.set.name = "N" * 80, "S" * 120
    assert len(services.start_improving(gm=owner.gm, deck=deck).title) == 200


def test_the_builder_marks_odds_that_are_out_of_date_and_keeps_them_to_compare(owner):
    deck = copy_of_starter(owner.gm)
    study, url = odds(owner.gm, deck=deck, series=2), f"/decks/{deck.pk}/lab/"
    run_jobs()
    assert "The deck has changed" not in owner.reads(url)
    update_deck(deck=deck, star=next(card for card in plan_of(deck).cards if card != deck.star))
    assert "The deck has changed" in owner.reads(url)

    fields = {"start": "improve", "source": "all", "size": "200 quick"}
    response = owner.post(url, fields, headers={"HX-Request": "true"})
    assert 'value="200 quick" selected' in response.text
    assert f"{fresh(study).findings['win_rate']['value']:.1%}" in response.text.split("Earlier studies")[1]


def test_a_study_links_to_an_unlisted_deck_only_while_the_link_that_it_came_by_holds(owner, friend):
    deck = copy_of_starter(friend.gm, visibility="unlisted")
    page = odds(owner.gm, deck=deck).get_absolute_url()
    assert f"/decks/{deck.pk}/lab/?key={deck.key}" in owner.get(page).text
    for visibility in ("private", "unlisted"):
        update_deck(deck=deck, visibility=visibility)
        assert "Another study" not in owner.reads(page)


def test_the_field_is_filled_past_decks_that_cannot_play_and_takes_only_a_few_of_each_gms(owner, friend, monkeypatch):
    monkeypatch.setattr(designs, "LARGEST_FIELD", 2)
    monkeypatch.setattr(designs, "MOST_FROM_ONE_GM", 1)
    for gm in (owner.gm, friend.gm, friend.gm):
        copy_of_starter(gm, visibility="public")
    assert [rival.stored.owner for rival in designs.field_for(plan_of(starter()))] == [friend.gm, owner.gm]

    for deck in (*friend.gm.decks.all(), *owner.gm.decks.all()):
        deck.slots.first().delete()
    assert [rival.name for rival in designs.field_for(plan_of(starter()))] == ["Eighties Greats"]


def test_the_field_is_the_other_public_legal_decks_of_the_format(owner, friend):
    copy_of_starter(friend.gm, visibility="public")
    copy_of_starter(friend.gm, "Eighties Greats")
    broken = copy_of_starter(owner.gm, visibility="public")
    remove_card(deck=broken, card=broken.star)
    study = odds(owner.gm, series=10)
    run_jobs()
    rivals = {row["name"]: row["win_rate"]["trials"] for row in fresh(study).findings["rivals"]}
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
        ("odds", {"deck": deck, "series": 10**5, "bots": ["strong"] * 2}, "more than a whole day"),
        ("odds", {"deck": 10**30}, "no deck with the id"),
        ("improve", {"deck": short.pk}, "not legal"),
        ("improve", {"deck": deck}, "Copy this one first"),
        ("balance", {"ruleset": 999}, "no ruleset with the id"),
    ]:
        response = owner.api.post(f"studies/{route}/", body)
        assert (response.status_code, reason in str(response.data)) == (400, True), response.data
    assert "you have 19" in owner.submits(f"/decks/{short.pk}/lab/", size="200 quick")
    assert not Study.objects.exists()


def test_a_balance_report_is_made_from_a_rulesets_page(owner):
    url = f"/rulesets/{starter().ruleset_id}/balance/"
    assert "0 of 2,000 Series" in owner.submits(url, size="2000 quick")
    for _ in range(2):
        run_job(take_for_relay())
    page = owner.reads(Study.objects.get().get_absolute_url())
    assert all(part in page for part in ("Game 1, to Home", "Overtime comes in", "Needs more Series", "The ruleset"))
    assert follows_the_schema(Study.objects.get().findings)
    assert "Your earlier reports" in owner.reads(url)
