import pytest

from cards.collection.owning import disown
from cards.models import Card, CardSet
from cards.shoebox.adding import add_card
from decks import editing
from decks.lists import read_list
from decks.plans import plan_of
from tests.support.catalogue import FIGURES, card, copy_of_starter, sheet, starter

TYPED = {field: str(value) for field, value in FIGURES.items()}


@pytest.fixture
def deck(owner):
    """Lacks one card of Tier D."""
    deck = copy_of_starter(owner.gm)
    editing.remove_card(deck=deck, card=min(plan_of(deck).cards, key=lambda one: one.face.tier_ppg))
    return deck


def test_a_card_that_cannot_be_added_says_why_in_the_pool_and_when_it_is_tried(owner, deck):
    dirk, why = card("Dirk Nowitzki", "2003-04 Starter"), "Tier B is full, at 6 of 6."
    assert why in owner.reads(f"/decks/{deck.pk}/build/", q="dirk")
    assert owner.api.get(f"decks/{deck.pk}/pool/", {"q": "dirk"}).json()["results"][0]["obstacle"]["message"] == why
    assert owner.api.post(f"decks/{deck.pk}/cards/", {"card": dirk.pk}).json() == {"detail": why}
    assert deck.slots.count() == 19


def test_a_search_brings_the_deck_only_to_a_page_that_shows_another_version(owner, deck):
    def searched(version):
        headers = {"HX-Request": "true", "Deck-Version": str(version)}
        page = owner.get(f"/decks/{deck.pk}/build/", {"q": "dirk"}, headers=headers).text
        return [part for part in ("pool", "held", "coverage") if f'id="{part}"' in page]

    assert searched(deck.version) == ["pool"]
    assert searched(deck.version - 1) == ["pool", "held", "coverage"]


def test_an_edit_answers_with_the_builder_as_it_would_next_be_read(owner, deck):
    url, htmx, held = f"/decks/{deck.pk}/build/", {"HX-Request": "true"}, plan_of(deck).cards[-1].pk
    for edit in (f"star {held}", f"remove {held}", f"add {held}", "undo", "complete", "offer owned"):
        answer = owner.post(url, {"edit": edit}, headers=htmx).text
        assert "note error" not in answer
        assert answer.startswith(owner.get(url, headers=htmx | {"Deck-Version": "0"}).text.rstrip()), edit


@pytest.mark.parametrize(("typed", "message"), [("k", "More than one player"), ("zzzz", "No card here matches")])
def test_a_name_adds_a_card_only_if_it_means_one_player(owner, deck, typed, message):
    assert message in owner.submits(f"/decks/{deck.pk}/build/", edit=f"add-named {typed}")


def test_completing_keeps_the_cards_and_star_that_were_chosen(owner):
    weakest = Card.objects.filter(set=starter().set, face__tier_bar="").order_by("face__ppg").first().pk
    deck = owner.api.post(
        "decks/", {"format": "tier", "set": starter().set_id, "cards": [weakest], "star": weakest}
    ).json()
    deck = owner.api.post(f"decks/{deck['id']}/complete/").json()
    assert (deck["legal"], deck["cards"][0]["id"], deck["star"]) == (True, weakest, weakest)
    assert "Kevin Garnett" in [one["name"] for one in deck["cards"]]
    assert "no empty slot" in owner.api.post(f"decks/{deck['id']}/complete/").json()["detail"]


def test_completing_follows_the_decks_own_win_conditions(owner):
    rules = {"win_conditions": [{"name": "Block Party", "stats": ["blocks"] * 5, "copies": 5}]}
    wanted = {"format": "set", "set": starter().set_id, "ruleset": owner.api.post("rulesets/", rules).json()["id"]}
    deck = owner.api.post(f"decks/{owner.api.post('decks/', wanted).json()['id']}/complete/").json()
    best = owner.api.get("cards/", {"set": starter().set_id, "sort": "bpg", "page_size": 20}).json()["results"]
    assert [one["back"]["bpg"] for one in deck["cards"]] == [one["back"]["bpg"] for one in best]
    assert [row["weight"] for row in owner.api.get(f"decks/{deck['id']}/coverage/").json()["stats"]] == [
        0,
        0,
        0,
        0,
        100,
    ]


def test_a_sample_team_is_the_star_and_seven_more_by_the_seed(anonymous):
    def dealt(seed):
        deal = anonymous.api.get(f"decks/{starter().pk}/sample/", {"seed": seed}).json()
        return [[one["id"] for one in deal[part]] for part in ("team", "market")]

    team, market = dealt(1)
    assert (team[0], len(team), len({*team, *market})) == (starter().star_id, 8, 20)
    assert dealt(1) == [team, market] != dealt(2)


def test_a_card_i_own_that_is_on_record_is_not_made_again(owner, deck):
    missing, cards = (
        next(one for one in plan_of(starter()).cards if one not in plan_of(deck).cards),
        Card.objects.count(),
    )
    assert "20 of 20" in owner.submits(f"/decks/{deck.pk}/own-card/", name=missing.name.upper(), again="")
    assert (Card.objects.count(), owner.gm.owned_cards.get().card) == (cards, missing)


def test_a_card_that_a_shared_set_lacks_moves_the_deck_to_the_gms_own_copy_and_undo_moves_it_back(owner, deck):
    owner.api.post("collection/", {"cards": [deck.star_id]})
    made = owner.api.post(f"decks/{deck.pk}/own-card/", {"name": "Ann Other", "number": "#41", **TYPED}).json()
    edition = CardSet.objects.get(owner=owner.gm)
    assert (made["legal"], made["set"], edition.cards.count(), deck.set.cards.count()) == (True, edition.pk, 41, 40)
    assert (len(made["lacking"]), Card.objects.get(pk=made["star"]).name) == (18, deck.star.name)
    assert "2003-04 Starter (owner)" in owner.reads("/decks/new/")
    undone = owner.api.post(f"decks/{deck.pk}/undo/").json()
    assert (undone["set"], [one["code"] for one in undone["legality"]["problems"]]) == (deck.set_id, ["deck_size"])


def test_a_card_that_could_not_be_played_is_not_made_and_its_form_is_kept(owner, deck):
    refused = owner.post(f"/decks/{deck.pk}/own-card/", {"name": "Ann Other", "ppg": "9.0"}).content.decode()
    assert ("needs all five stats" in refused, 'value="Ann Other"' in refused) == (True, True)
    assert not CardSet.objects.filter(owner=owner.gm).exists()


def test_a_deck_may_start_from_a_set_that_is_not_here_yet(owner):
    assert "No card of 1990-91 Hoops is here yet" in owner.submits("/decks/new/", format="set", new_set="1990-91 Hoops")
    page = owner.submits(f"/decks/{owner.gm.decks.get().pk}/own-card/", name="Ann Other", **TYPED)
    assert "1 of 20 cards" in page


def test_a_field_that_cannot_change_is_refused(owner, deck):
    refused = owner.api.patch(f"decks/{deck.pk}/", {"format": "set", "name": "New"})
    assert (refused.status_code, list(refused.json())) == (400, ["format"])


def test_a_card_i_own_keeps_the_figures_that_it_has(owner, deck):
    url = f"decks/{deck.pk}/own-card/"
    owner.api.post(url, {"name": "Ann Other", **TYPED})
    refused = owner.api.post(url, {"name": "Ann Other", **TYPED, "ppg": "9.5", "ft_pct": "0.8"})
    assert "its PPG figure is 9.0, not 9.5" in refused.json()["detail"]
    assert Card.objects.values_list("ppg", "ft_pct").get(name="Ann Other") == (9, None)


def test_a_blank_on_a_card_i_own_is_filled_beside_the_record_and_the_deck_follows(owner, deck):
    sheet("Player,Season,G,PPG,APG,RPG,BPG\nAnn Other,2002-03,70,9.0,1.0,1.0,1.0")
    owner.api.post(f"decks/{deck.pk}/own-card/", {"name": "Bo Other", **TYPED})
    deck.refresh_from_db()
    ann = add_card(gm=owner.gm, set_name=deck.set.name, name="Ann Other")
    editing.update_deck(deck=deck, cards=[*plan_of(deck).cards[:-1], ann])
    assert not deck.legal
    made = owner.api.post(f"decks/{deck.pk}/own-card/", {"name": "Ann Other", "spg": "2.0"}).json()
    assert made["legal"]
    assert Card.objects.values_list("face__ppg", "face__spg").get(pk=ann.pk) == (9, 2)


def test_a_new_set_for_a_deck_is_in_the_league_that_its_name_gives(owner):
    owner.submits("/decks/new/", format="set", new_set="2024 Prizm WNBA")
    assert owner.gm.decks.get().set.league == "WNBA"


def test_a_copied_set_does_not_double_the_collection_or_capture_lists(owner, deck):
    owner.api.post("collection/", {"cards": [deck.star_id]})
    made = owner.api.post(f"decks/{deck.pk}/own-card/", {"name": "Ann Other", **TYPED}).json()

    def owned():
        found = [owner.api.get(url, {"q": "is:owned"}).json() for url in ("cards/", f"decks/{deck.pk}/pool/")]
        return [len(one["results"]) for one in found]

    assert owned() == [2, 2]
    assert disown(gm=owner.gm, cards=[made["star"]]) == 1
    assert owned() == [1, 1]
    assert read_list("Format: set\nSet: 2003-04 Starter\nYao Ming", gm=owner.gm).set.owner is None


@pytest.fixture
def add_bull(owner):
    sheet("""
        Player,Season,Team,G,PPG,APG,RPG,SPG,BPG
        John Paxson,1989-90,CHI,82,10,4,1,1,0
        John Paxson,1990-91,CHI,82,9,4,1,1,0
        Scottie Pippen,1989-90,CHI,82,16,5,7,3,1
        Scottie Pippen,1990-91,CHI,82,18,6,7,2,1
        Walt Rival,1989-90,BOS,75,24,7,9,1,1
        Walt Rival,1990-91,BOS,60,19,7,8,2,1
    """)
    deck = owner.api.post("decks/", {"format": "team", "team": "Chicago Bulls", "year": "1990-91"}).json()
    return lambda name: owner.api.post(f"decks/{deck['id']}/own-card/", {"name": name, "set_name": "fleer"}).json()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Walt Rival", "played for BOS in 1990-91, not the Chicago Bulls"),
        ("Paxson", "Did you mean John Paxson?"),
        ("Scottie Pipen", "Did you mean Scottie Pippen"),
        ("Ann Other", "no season of his is on record"),
    ],
)
def test_a_card_i_own_of_the_wrong_team_or_name_is_refused(owner, add_bull, name, message):
    assert message in add_bull(name)["detail"]
    assert not CardSet.objects.filter(owner=owner.gm).exists()


def test_a_card_i_own_is_stored_under_tidy_names(owner, add_bull):
    add_bull("Pippen, Scottie")
    assert Card.objects.values_list("name", "set__name").get(set__owner=owner.gm) == ("Scottie Pippen", "1990-91 Fleer")
