from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import PHONE, Tab

SHEET = b"Date,GM,Opponent,Score,Format\n03/04/2024,Ann,Ben,3-0,tier\n05/04/2024,Ben,Ann,3-2,tier\n"


def log_score(tab, score, fields):
    tab.page.get_by_role("radio", name=score).check()
    tab.submit("Log it", fields)


def test_from_a_first_logged_result_to_a_leagues_champion(site, chromium):
    with site.serving():
        ann, ben = Tab(chromium, site, PHONE), Tab(chromium, site, PHONE, color_scheme="dark")
        ann.sign_up("Ann")
        ann.follow("Records")
        ann.follow("Log a Series")
        assert ann.faults() == []
        log_score(ann, "3–1", {"Opponent": "Ben", "Date": "2024-05-01"})
        ann.follow("Send Ben a link")

        ben.page.goto(ann.page.get_by_label("Claim link for Ben").input_value())
        ben.follow("Sign up to claim it")
        ben.submit("Sign up", {"GM name": "Benny", "Password": "pick-and-roll-9"})
        ben.submit("Claim this history")
        ben.sees("Ben's history is yours")

        ann.page.goto("/results/imports/")
        ann.page.get_by_label("Spreadsheet").set_input_files(
            {"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET}
        )
        ann.submit("Preview")
        ann.page.get_by_label("Day first: 3 April 2024").check()
        ann.submit("Read it that way")
        ann.sees("2 Series to add, 2 for an opponent to confirm")
        ann.submit("Import these results")
        ann.sees("2 Series added")
        ben.follow("Results")
        ben.submit("Confirm all 2")
        ben.follow("You")
        expect(ben.page.get_by_role("img", name="The rating over 3 Series")).to_be_visible()
        assert ben.faults() == []
        ben.follow("Nemesis Ann")
        expect(ben.page.locator(".scoreboard .score")).to_have_text("1–2")
        expect(ben.page.get_by_role("img", name="The lead after each of 3 Series")).to_be_visible()
        assert ben.faults() == []

        ann.page.get_by_role("button", name="More").press("Enter")
        ann.page.keyboard.press("Tab")
        expect(ann.page.get_by_role("link", name="Leagues", exact=True)).to_be_focused()
        ann.follow("Leagues")
        ann.follow("Start a league")
        ann.page.get_by_label("Format").select_option("tier")
        ann.submit("Start the league", {"League name": "Garage League"})
        ben.page.goto(ann.page.get_by_label("Invitation link").input_value())
        ben.submit("Join the league")
        ann.submit("Add a guest", {"Guest's name": "Cy"})
        ann.submit("Start the season")

        ben.page.reload()
        with ben.page.expect_navigation(wait_until="load"):
            ben.page.locator("a.meeting", has_text="Ann").first.click()
        ben.follow("Log the result")
        log_score(ben, "3–2", {"Date": "2024-05-01"})
        ben.sees("Ann has already logged Ann 3–1 Benny")
        ben.submit("No, it is another")
        ann.follow("Inbox")
        ann.follow("Benny logged Benny 3–2 Ann")
        ann.submit("Confirm")
        ann.follow("Garage League")
        ann.submit("Simulate the season")
        ann.sees("Champion of Season 1")
        # The invitation comes back with the last swap, once the job has ended.
        expect(ann.page.get_by_label("Invitation link")).to_be_visible()
        champion = ann.page.locator(".champion a").inner_text()
        expect(ann.page.locator(".bracket section").last.locator(".won .who")).to_have_text(champion)
        expect(ann.page.locator(".bracket .meeting")).to_have_count(3)
        assert ann.faults() == []
        assert ann.errors + ben.errors == []


def test_series_of_one_gm_that_end_together_all_count(site):
    with site.serving():
        ann, rivals = site.sign_up("ann"), [site.sign_up(name) for name in ("ben", "cy", "di")]
        waiting, simulated = [], []
        for rival, name in zip(rivals, ("ben", "cy", "di"), strict=True):
            for _ in range(3):
                waiting.append((rival, ann.post("results/", opponent=name, score=[3, 1], another=True)["id"]))
            simulated.append((rival, ann.post("challenges/", opponent=name, deck=1, kind="simulated")["id"]))

        def answer(rival):
            """Each confirms over a connection of its own, while the worker finishes the simulated Series."""
            (series,) = (
                rival.post(f"challenges/{pk}/accept/", deck=2)["series"] for who, pk in simulated if who is rival
            )
            for pk in (pk for who, pk in waiting if who is rival):
                rival.post(f"results/{pk}/confirm/")
            return rival.outcome(f"series/{series}/")["winner"]

        with ThreadPoolExecutor(len(rivals)) as pool:
            lost = sum(pool.map(answer, rivals))
        record, steps = ann.get("records/gms/ann/"), ann.get("ratings/ann/steps/")
        assert record["series"] == [record["rating"]["won"], record["rating"]["lost"]] == [12 - lost, lost]
        site.run("rebuild")
        assert (ann.get("records/gms/ann/"), ann.get("ratings/ann/steps/")) == (record, steps)
