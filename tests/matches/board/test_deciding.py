from dataclasses import replace
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from accounts.models import Notice
from cards import catalogue
from cards.models import Card, CardSet
from jobs.models import Job
from jobs.queue import HANDLERS
from matches import recording
from matches.board import clocks, services
from matches.board.reading import PAUSE_SECONDS
from matches.board.scenes import scene
from matches.board.sitting import locked
from matches.models import Seat, Series, SeriesLog
from rules.errors import Refusal
from tests.support.board import agreed, answer, asks, fresh, in_game, match_of, play
from tests.support.cast import text_of
from tests.support.catalogue import copy_of_starter, run_jobs, starter


@pytest.fixture
def series(owner, friend):
    return agreed(owner.gm, friend.gm)


def stored(series):
    return list(SeriesLog.objects.filter(series=series).values()), list(series.seats.values()), fresh(series).version


def post(visitor, series, what, **body):
    response = visitor.api.post(f"series/{series.pk}/{what}/", body)
    return response.status_code, response.json().get("detail")


def first_option(series, seat):
    return series.seats.get(number=seat).prompt["options"][0]


def let_jobs_fall_due():
    Job.objects.filter(status="queued").update(due=timezone.now())
    run_jobs()


@pytest.mark.parametrize("format", ["set", "tier", "team"])
def test_a_series_resumed_for_each_decision_equals_one_played_straight_through(owner, friend, format, monkeypatch):
    heard = []
    monkeypatch.setattr(recording, "FINISHED", [*recording.FINISHED, heard.append])
    series = agreed(owner.gm, friend.gm, seed=7, format=format)
    play(series)
    series, straight = fresh(series), match_of(series).result()
    assert (series.status, series.winner, series.why_unrated) == ("finished", straight.winner, "")
    assert [(game.points_0, game.points_1) for game in series.games.all()] == [game.points for game in straight.games]
    assert heard == [series]


def test_a_decision_replays_only_the_game_under_way(series):
    play(series, until=in_game(3))
    SeriesLog.objects.filter(series=series).update(decisions=["unreadable", *fresh(series).log.decisions[1:]])
    seat = series.seats.get(prompt__isnull=False)
    answer(series, seat.number, services.suggest(series=fresh(series), gm=seat.gm, prompt=seat.prompt_number).answer)
    assert fresh(series).running


def test_both_gms_answer_their_own_prompt_1_in_either_order_and_only_once(series, owner, friend):
    choices = [first_option(series, seat) for seat in (0, 1)]
    assert post(friend, series, "decisions", prompt=1, answer=choices[1]) == (200, None)
    assert post(owner, series, "decisions", prompt=1, answer=choices[0]) == (200, None)
    before = stored(series)
    again = (409, "That was already decided, and the first answer stands.")
    assert post(friend, series, "decisions", prompt=1, answer=choices[1]) == again
    assert post(owner, series, "decisions", prompt=9, answer=0) == (409, "You have not been asked prompt 9.")
    assert again[1] in owner.submits(f"/series/{series.pk}/board/decide/", prompt=1, answer=f'"{choices[0]}"')
    assert stored(series) == before


@pytest.mark.parametrize("given", [None, True, "x", [0, 0, 0, 0, 0], [[1]] * 5, {"a": 1}, [99, 98, 97, 96, 95], 1e99])
def test_an_illegal_decision_changes_nothing(series, owner, friend, given):
    prompt, _ = play(series, until=asks("lineup"))
    before, number = stored(series), series.seats.get(number=prompt.seat).prompt_number
    refusal = post((owner, friend)[prompt.seat], series, "decisions", prompt=number, answer=given)
    assert refusal == (400, "Put a different eligible player at each of the five positions.")
    assert stored(series) == before


@pytest.mark.parametrize(
    "fields", [{}, {"answer": "{"}, {"answer": "[" * 9999}, {"pick-0": ["1", "2"]}, {"prompt": "x"}]
)
def test_a_garbled_form_gets_a_message_and_the_same_prompt(series, owner, fields):
    before = stored(series)
    page = owner.post(f"/series/{series.pk}/board/decide/", {"prompt": 1} | fields)
    assert b'class="note error" role="alert">' in page.content
    assert ("Keep one GM ability" in text_of(page), stored(series)) == (True, before)


def test_a_lineup_that_breaks_rotation_is_refused_and_kept(series, owner, friend):
    prompt, _ = play(series, until=lambda _match, prompt: prompt.kind == "lineup" and prompt.from_bench)
    stayer = next(player for player in prompt.previous if player in prompt.eligible)
    lineup = [player for player in prompt.eligible if player != stayer][:4]
    lineup.insert(prompt.previous.index(stayer), stayer)
    fields = {f"pick-{spot}": player for spot, player in enumerate(lineup)} | {"listed": 1, "after": 999}
    number = series.seats.get(number=prompt.seat).prompt_number
    page = (owner, friend)[prompt.seat].post(f"/series/{series.pk}/board/decide/", fields | {"prompt": number})
    assert "Rotation: everyone moves" in text_of(page)
    assert f'name="pick-4" value="{lineup[4]}"'.encode() in page.content


def test_editing_a_deck_or_correcting_a_card_changes_nothing(owner, friend):
    deck = copy_of_starter(owner.gm)
    series, untouched = (agreed(owner.gm, friend.gm, decks=[deck, starter()]) for _ in range(2))
    play(untouched)
    play(series, until=in_game(2))
    before = owner.api.get(f"series/{series.pk}/board/").json()
    Card.objects.update(ppg=1, name="Changed")
    catalogue.refresh(CardSet.objects.all())
    deck.delete()
    assert owner.api.get(f"series/{series.pk}/board/").json() == before
    play(series)
    assert fresh(series).log.events == fresh(untouched).log.events


@pytest.mark.parametrize("change", [{"rules_version": 0}, {"events": [["roll", {"seat": 0, "face": 3}, None]]}])
def test_a_series_that_no_longer_replays_stops_and_counts_for_nobody(series, owner, change):
    SeriesLog.objects.update(**change)
    status, message = post(owner, series, "decisions", prompt=1, answer=first_option(series, 0))
    assert (status, fresh(series).status) == (409, "stopped")
    assert "counts for nobody. The rules were changed" in message
    assert Notice.objects.filter(text=message).count() == 2


def test_resigning_loses_the_series_and_keeps_the_games_played(series, owner, friend):
    prompt, given = play(series, until=in_game(2))
    number = series.seats.get(number=prompt.seat).prompt_number
    assert post(owner, series, "resign") == (200, None)
    late = post((owner, friend)[prompt.seat], series, "decisions", prompt=number, answer=given)
    assert late == post(friend, series, "resign") == (409, "The Series is over: owner resigned.")
    result = friend.api.get(f"series/{series.pk}/").json()
    assert (result["winner"], result["ending"], len(result["result"]["games"])) == (1, "resigned", 1)
    assert "owner resigned" in friend.reads(series.get_absolute_url())
    assert "owner resigned" in friend.reads("/inbox/")


def test_a_series_resigned_before_it_began_can_still_be_read(series, owner):
    post(owner, series, "resign")
    for page, who in (("", "owner"), ("board/", "you"), ("replay/", "owner")):
        assert f"{who} resigned" in owner.reads(f"/series/{series.pk}/{page}")
    assert owner.get(f"/series/{series.pk}/export/").json()["result"]["score"] == [0, 0]


def test_a_bot_finishes_for_a_gm_and_the_series_is_labelled(series, owner, friend):
    play(series, until=in_game(2))
    post(owner, series, "hand-to-bot")
    assert post(owner, series, "resign") == (409, "A bot is finishing this Series for you.")
    assert [seat.number for seat in series.seats.filter(prompt__isnull=False)] == [1]
    post(friend, series, "hand-to-bot")
    page = friend.reads(series.get_absolute_url())
    assert ("finished by quick" in page, "Unrated: A bot finished it." in page) == (True, True)


@pytest.mark.parametrize("loser", [0, 1])
def test_handing_over_unrates_the_series_whoever_wins(series, owner, loser):
    post(owner, series, "hand-to-bot")
    with locked(series.pk) as sitting:
        sitting.concede(loser, Series.Ending.RESIGNED)
    assert fresh(series).why_unrated == "A bot finished it."


def test_the_gm_who_did_not_make_the_last_move_hears_how_it_ended(series, owner, friend):
    for visitor in (owner, friend):
        post(visitor, series, "hand-to-bot")
    told = [(one.gm, one.text) for one in Notice.objects.filter(text__contains="is over")]
    assert told == [(owner.gm, f"The Series is over: {('you', 'friend')[fresh(series).winner]} won.")]


def test_a_series_can_be_called_off_until_both_gms_have_moved(series, owner, friend):
    begun = agreed(owner.gm, friend.gm)
    for one, seat in ((series, 0), (begun, 0), (begun, 1)):
        answer(one, seat, first_option(one, seat))
    assert ["Call it off" in owner.reads(f"/series/{one.pk}/board/") for one in (series, begun)] == [True, False]
    assert [post(owner, one, "call-off")[0] for one in (series, begun)] == [200, 409]
    assert (fresh(series).status, fresh(begun).status) == ("stopped", "running")
    assert "owner called it off" in friend.reads("/inbox/")


def test_a_move_does_not_undo_a_hand_over_of_its_seat(series, stranger):
    with locked(series.pk) as sitting:
        series.seats.filter(number=1).update(gm=stranger.gm)
        sitting.save()
    assert series.seats.get(number=1).gm == stranger.gm


def test_ticking_auto_pass_leaves_an_open_prompt_as_it_is(series, owner):
    path, htmx = f"/series/{series.pk}/board/auto-pass/", {"HX-Request": "true"}
    assert [owner.post(path, {"on": 1, "prompt": asked}, headers=htmx).status_code for asked in (1, 0)] == [204, 200]
    assert series.seats.first().auto_pass


def test_a_gm_who_passes_automatically_is_never_asked_about_a_timeout(owner, friend):
    def timeout(_match, prompt):
        return prompt.kind.startswith("cancel_")

    series, (prompt, _) = next(
        (one, at) for seed in range(20) if (at := play(one := agreed(owner.gm, friend.gm, seed), timeout))
    )
    for visitor in (owner, friend):
        post(visitor, series, "auto-pass", on=True)
    while seat := series.seats.filter(prompt__isnull=False).first():
        assert not seat.prompt["kind"].startswith("cancel_")
        answer(
            series, seat.number, services.suggest(series=fresh(series), gm=seat.gm, prompt=seat.prompt_number).answer
        )
    assert match_of(series).state.teams[prompt.seat].timeouts > 0


def reveals_before_the_prompt(series, gm):
    shown, count = scene(fresh(series), gm), 0
    while shown["paused"]:
        shown, count = scene(fresh(series), gm, shown["place"]), count + 1
    return count


class TestClocks:
    @pytest.fixture
    def series(self, owner, friend):
        return agreed(owner.gm, friend.gm, pace="live", turn_seconds=60)

    def run_out(self):
        Seat.objects.exclude(deadline=None).update(deadline=timezone.now())

    def test_the_job_forfeits_an_expired_clock_and_waits_again_otherwise(self, series, owner):
        prompt, _ = play(series, until=in_game(2))
        let_jobs_fall_due()
        assert (fresh(series).running, Job.objects.filter(status="queued").count()) == (True, 1)
        assert Job.objects.get(status="queued").due <= series.seats.get(number=prompt.seat).deadline
        self.run_out()
        let_jobs_fall_due()
        assert (fresh(series).winner, fresh(series).ending) == (1 - prompt.seat, "forfeited")
        assert "ran out of time" in owner.reads("/inbox/")

    def test_a_move_after_the_deadline_loses_even_if_it_beats_the_job(self, series, owner, friend):
        prompt, given = play(series, until=in_game(2))
        self.run_out()
        late, number = (owner, friend)[prompt.seat], series.seats.get(number=prompt.seat).prompt_number
        refusal = post(late, series, "decisions", prompt=number, answer=given)
        assert refusal == (409, f"The Series is over: {late.gm} ran out of time.")
        let_jobs_fall_due()
        assert (fresh(series).winner, series.games.count()) == (1 - prompt.seat, 1)

    @pytest.mark.parametrize(("moves", "why"), [(0, "Both clocks ran out."), (1, "friend made no first move in time.")])
    def test_a_series_that_never_got_going_counts_for_nobody(self, series, moves, why):
        play(series, until=lambda match, _prompt: len(match.decisions) == moves)
        self.run_out()
        let_jobs_fall_due()
        assert (fresh(series).status, fresh(series).why_stopped) == ("stopped", why)

    def test_the_opponents_answer_does_not_restart_a_clock(self, series):
        before = series.seats.get(number=1).deadline
        answer(series, 0, first_option(series, 0))
        assert series.seats.get(number=1).deadline == before

    def test_gms_who_are_asked_together_run_out_together(self, series):
        assert len({seat.deadline for seat in series.seats.all()}) == 1

    def test_each_gm_is_given_time_to_watch_all_that_happened_since_their_last_move(self, series, monkeypatch):
        now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: now)
        for _ in ("the visitor", "and then Home"):
            prompt, given = play(series, until=asks("free_agency"))
            seat = series.seats.get(number=prompt.seat)
            to_watch = (seat.deadline - timezone.now() - timedelta(seconds=60)).total_seconds() / PAUSE_SECONDS
            assert to_watch == reveals_before_the_prompt(series, seat.gm) > 0
            answer(series, prompt.seat, given)

    def test_a_clock_whose_job_fails_is_wound_again(self, series, monkeypatch):
        def fail(_job):
            raise Refusal("Broken.")

        with monkeypatch.context() as patch:
            patch.setitem(HANDLERS, clocks.JOB, replace(clocks.HANDLER, run=fail))
            let_jobs_fall_due()
        self.run_out()
        let_jobs_fall_due()
        assert fresh(series).why_stopped == "Both clocks ran out."

    def test_time_while_the_site_was_down_is_given_back(self, series):
        play(series, until=in_game(2))
        self.run_out()
        clocks.allow_for_downtime()
        let_jobs_fall_due()
        assert fresh(series).running


@pytest.mark.parametrize(
    ("configured", "pace", "sent"), [(True, "correspondence", 1), (False, "correspondence", 0), (True, "live", 0)]
)
def test_mail_goes_to_a_gm_whose_turn_it_still_is(owner, friend, settings, configured, pace, sent):
    settings.MAIL_IS_CONFIGURED, settings.SITE_URL = configured, "https://court.example"
    for visitor in (owner, friend):
        visitor.gm.user.email = f"{visitor.gm}@example.com"
        visitor.gm.user.save()
    series = agreed(owner.gm, friend.gm, pace=pace)
    answer(series, 0, first_option(series, 0))
    let_jobs_fall_due()
    assert [(one.to, one.subject) for one in mail.outbox] == [
        (["friend@example.com"], "Your turn against owner")
    ] * sent
    assert all(f"https://court.example/series/{series.pk}/board/" in one.body for one in mail.outbox)
