import pytest

from cards.shoebox.adding import add_card
from decks.editing import create_deck, update_deck
from decks.plans import empty_plan, plan_of
from matches.models import Seat, Series
from matches.records.keeping import recount
from tests.support.catalogue import FIGURES, card, copy_of_starter, starter, unpublished


def test_an_unlisted_deck_is_reached_by_its_key_alone_until_it_is_made_private(owner, stranger, anonymous):
    deck = copy_of_starter(owner.gm, visibility="unlisted")
    key, pages = deck.key, [f"/decks/{deck.pk}/{page}" for page in ("", "list.csv", "sheet/", "sample/", "compare/")]
    pages.append(f"/api/v1/decks/{deck.pk}/")

    def answers(key):
        return {anonymous.get(page, {"key": key}).status_code for page in pages}

    assert (answers(key), answers(key[:-1]), answers("\0"), answers(starter().key)) == ({200}, {404}, {404}, {404})
    assert deck.name not in stranger.reads("/decks/", key=key) + stranger.reads(f"/cards/{deck.star_id}/decks/")
    assert stranger.api.get("decks/", {"key": key, "owner": "owner"}).json()["count"] == 0
    assert stranger.api.post(f"decks/{deck.pk}/copy/?key={key}").json()["visibility"] == "private"
    update_deck(deck=deck, visibility="private")
    assert answers(deck.key) == {404}
    update_deck(deck=deck, visibility="unlisted")
    assert (answers(key), answers(deck.key)) == ({404}, {200})


def test_a_shared_deck_shows_its_own_cards_of_a_private_set_and_never_the_rest(owner, stranger):
    shown, _ = (
        add_card(gm=owner.gm, set_name="2003-04 Mine", name=name, figures=FIGURES) for name in ("Al Shown", "Bo Hid")
    )
    plan = empty_plan(name="", format="set", card_set=shown.set)
    plan.cards = [shown]
    deck = create_deck(owner=owner.gm, plan=plan, visibility="public")
    assert "Al Shown" in stranger.reads(deck.get_absolute_url())
    assert "another GM's private set" in stranger.submits(f"/decks/{deck.pk}/copy/")

    owner.api.patch(f"sets/{shown.set_id}/", {"published": True})
    copy = stranger.api.post(f"decks/{deck.pk}/copy/").json()["id"]
    assert "Bo Hid" in stranger.reads(f"/decks/{copy}/build/")
    owner.api.patch(f"sets/{shown.set_id}/", {"published": False})
    assert "Bo Hid" not in stranger.reads(f"/decks/{copy}/build/") + stranger.submits(
        f"/decks/{copy}/build/", edit="complete"
    )


def test_two_decks_are_compared_card_by_card(owner, anonymous):
    deck, dirk = copy_of_starter(owner.gm, visibility="unlisted"), card("Dirk Nowitzki", "2003-04 Starter")
    first, *rest = plan_of(deck).cards
    update_deck(deck=deck, cards=[*rest, dirk])
    found = owner.api.get(f"decks/{deck.pk}/compare/", {"with": starter().pk}).json()
    assert [[one["id"] for one in found[side]] for side in ("only_first", "only_second")] == [[dirk.pk], [first.pk]]
    assert found["averages"]["ppg"][0] == pytest.approx(
        float(sum(one.face.ppg for one in [*rest, dirk]) / 20), abs=0.051
    )
    page = f"/decks/{starter().pk}/compare/"
    assert "In both 19" in anonymous.reads(page, link=f"https://example.org{deck.share_url}")
    assert "no such deck" in anonymous.reads(page, link=deck.get_absolute_url())


def test_public_decks_are_browsed_by_format_set_card_and_record(owner, friend, anonymous):
    def played(winner, loser, kind="simulated"):
        series = Series.objects.create(game="legends", kind=kind, status="finished", winner=1)
        for number, (who, deck) in enumerate([(friend, loser), (owner, winner)]):
            Seat.objects.create(series=series, number=number, gm=who.gm, deck=deck)
        recount([series.pk])

    def found(**query):
        listed = anonymous.api.get("decks/", query).json()["results"]
        assert [one["id"] for one in listed] == [one.pk for one in anonymous.get("/decks/", query).context["page"]]
        return [(one["name"], one["wins"], one["losses"]) for one in listed]

    best, worst = starter("Eighties Greats"), starter()
    for winner, loser in ((best, worst), (best, worst), (worst, best)):
        played(winner, loser)
    played(worst, best, "exhibition")
    assert found(format="tier", sort="record") == [("Eighties Greats", 2, 1), ("Class of 2004", 1, 2)]
    assert found(min_wins=2) == [("Eighties Greats", 2, 1)]
    assert found(set=worst.set_id, card=worst.star_id) == [("Class of 2004", 1, 2)]
    assert found(team="LAL", q="SHOW") == [("Showtime Lakers", 0, 0)]
    assert "Won 1, lost 2" in anonymous.reads(f"/cards/{worst.star_id}/decks/")


def test_names_and_notes_stay_text_on_every_page(owner):
    markup = "<i id=x>"
    ruleset = owner.api.post(
        "rulesets/", {"name": markup, "win_conditions": [{"name": markup, "stats": ["blocks"] * 5, "copies": 5}]}
    )
    wanted = {
        "name": markup,
        "notes": markup,
        "format": "set",
        "new_set": f"2003-04 {markup}",
        "ruleset": ruleset.json()["id"],
    }
    deck = owner.api.post("decks/", wanted).json()
    figures = {field: str(value) for field, value in FIGURES.items()}
    held = owner.api.post(f"decks/{deck['id']}/own-card/", {"name": markup, "number": markup, **figures}).json()[
        "cards"
    ][0]
    pages = [f"/decks/{deck['id']}/{page}" for page in ("", "build/", "details/", "own-card/", "sheet/", "versions/")]
    pages += [f"/decks/{deck['id']}/versions/2/?against=1", f"/decks/{deck['id']}/compare/?with=1", "/decks/mine/"]
    pages += [
        f"/cards/{held['id']}/",
        f"/players/{held['player']}/",
        f"/sets/{deck['set']}/?view=table",
        "/collection/",
    ]
    pages += [f"/rulesets/{deck['ruleset']}/{page}" for page in ("", "edit/", "print/")] + ["/decks/fieldable/"]
    for url in pages:
        page = owner.get(url).content.decode()
        assert ("&lt;i id=x&gt;" in page, markup in page) == (True, False), url


def test_a_deck_that_staff_hide_loses_its_link_and_its_history_says_so(owner, staff):
    deck = copy_of_starter(owner.gm, visibility="unlisted")
    key, slots = deck.key, {"slots-TOTAL_FORMS": 0, "slots-INITIAL_FORMS": 0}
    staff.post(f"/admin/decks/deck/{deck.pk}/change/", {"name": deck.name, "visibility": "private", **slots})
    deck.refresh_from_db()
    assert (deck.visibility, deck.version, deck.key == key) == ("private", 2, False)
    assert deck.versions.first().summary == "Changed by the site's staff. Made it private."


def test_a_takedown_s_refusal_keeps_the_typed_name_and_notes(owner):
    deck = unpublished(copy_of_starter(owner.gm))
    typed = {"name": "Polite", "notes": "Second thoughts", "visibility": "public"}
    page = owner.post(f"/decks/{deck.pk}/details/", typed).content.decode()
    assert [text in page for text in ("Staff have unpublished", 'value="Polite"', "Second thoughts")] == [True] * 3
