"""The lab on a real site, with real workers."""

import re

import psutil
from playwright.sync_api import expect

from tests.support.browser import PHONE, Tab
from tests.support.programs import PATIENCE_SECONDS, wait_for


def workers(site):
    return [it for it in site.processes() if it.status() != psutil.STATUS_ZOMBIE and "worker" in it.cmdline()]


def test_a_long_study_brings_a_second_worker_and_holds_up_no_match_and_an_idle_worker_leaves(site):
    site.env["CARDCOURT_WORKERS"] = "2"
    with site.serving():
        api = site.sign_up("ann")
        path = f"studies/{api.post('studies/odds/', deck=1, against=2, series=100_000)['id']}/"
        wait_for(lambda: len(workers(site)) == 2, "a second worker", ignoring=psutil.NoSuchProcess)
        assert api.play()["status"] == "finished"
        wait_for(lambda: api.get(path)["played"], "a first estimate")
        assert api.post(f"{path}stop/")["status"] == "stopped"
        # It would leave after a quarter of a minute. One with less patience shows that sooner.
        assert ["--leave-when-idle" in worker.cmdline() for worker in workers(site)].count(True) == 1
        with site.started("worker", "--leave-when-idle", "1") as impatient:
            assert impatient.wait(PATIENCE_SECONDS) == 0
        assert api.play()["status"] == "finished"
    assert "Traceback" not in site.log


def test_a_gm_gets_odds_in_the_builder_stops_a_search_and_makes_the_swaps_of_another(site, chromium):
    site.env["CARDCOURT_WORKERS"] = "1"
    with site.serving():
        api, tab = site.sign_up("ann"), Tab(chromium, site, PHONE)
        page = tab.page
        page.goto("/sign-in/")
        tab.submit("Sign in", {"GM name": "ann", "Password": "pick-and-roll-9"})
        deck = api.post("decks/", name="Mine", format="set", set=1, cards=list(range(11, 31)), star=11)["id"]
        page.goto(f"/decks/{deck}/build/")
        page.get_by_role("link", name="Odds", exact=True).click()
        page.get_by_label("Series", exact=True).select_option("200 quick")
        page.get_by_role("button", name="Work out the odds").click()
        tab.sees("Finished: 200 Series")
        expect(page.locator("table.heat tbody tr")).to_have_count(10)
        expect(page.locator("#latest-study")).to_be_in_viewport()
        page.get_by_role("button", name="the star", pressed=False).first.click()
        tab.sees("The deck has changed since this study began")
        assert tab.faults() == []

        # With the worker held still the search cannot finish, and with its poll held nothing moves under the pointer.
        wait_for(lambda: not api.get("jobs/", status="running")["count"], "the worker to fall idle")
        worker, polls, poll = site.worker(), [], re.compile(r"/studies/\d+/$")
        worker.suspend()
        page.route(poll, lambda route: polls.append(route), times=1)
        page.get_by_role("button", name="Find swaps").click()
        tab.sees("0 of up to 16,000 Series")
        with page.expect_response(re.compile("/stop/")):
            page.get_by_role("button", name="Stop").click()
        wait_for(lambda: page.title() and polls, "the poll")[0].continue_()
        tab.sees("You stopped it.")
        worker.resume()

        study = api.post("studies/improve/", deck=deck, series=200, seed=1)["id"]
        page.goto(f"/studies/{study}/")
        tab.sees("Finished:")
        assert tab.faults() == []
        page.get_by_role("checkbox").first.check()
        tab.submit("Make the ticked changes")
        tab.sees("Improved in the lab")
        assert tab.errors == []
