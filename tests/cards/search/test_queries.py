"""The query language, on the real catalogue. Each expectation is worked out in Python from the same cards."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.collection.owning import own
from cards.models import Card
from cards.names import name_key
from cards.search import BadQuery, Search
from cards.search.examples import EXAMPLES
from decks.advice import coverage
from decks.editing import complete_deck, create_deck
from decks.legality import Judge, check
from decks.lists import examine_list, read_list
from decks.lists.files import WRITERS, list_file
from decks.plans import empty_plan, plan_of
from tests.support.catalogue import card, set_named
from tests.support.data import CHECKLISTS

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("real_catalogue")]


@pytest.fixture(scope="module")
def every_card(real_catalogue):
    return list(Card.objects.with_faces())


def names(text, gm=None):
    return {one.name for one in Search(text, gm)[:500]}


def known(figure):
    return -1 if figure is None else figure


def in_tier(face, floor, ceiling):
    return not face.tier_bar and not face.unplayable and floor <= face.tier_ppg < ceiling


MEANINGS = {
    "ppg>=20 apg>5 team:LAL": lambda it, face: known(face.ppg) >= 20 and face.apg > 5 and " LAL " in face.teams,
    'set:"2003-04 Bowman" tier:B -is:rookie': lambda it, face: (
        it.set.name == "2003-04 Bowman" and in_tier(face, 20, 30)
    ),
    "SET:“2003-04 bowman” PPG ≥ 27,5": lambda it, face: it.set.name == "2003-04 Bowman" and known(face.ppg) >= 27.5,
    "set:fleer (bpg>2.5 or spg>2.5)": lambda it, face: (
        "Fleer" in it.set.name and max(known(face.bpg), known(face.spg)) > 2.5
    ),
    "set:fleer bpg>3 or ppg>32": lambda it, face: (
        ("Fleer" in it.set.name and known(face.bpg) > 3) or known(face.ppg) > 32
    ),
    "year<2003-04 and not (ppg>5)": lambda it, face: it.set.year < 2003 and known(face.ppg) <= 5,
    "apg>rpg ft>=90": lambda it, face: known(face.apg) > known(face.rpg) and known(face.ft_pct) >= Decimal("0.9"),
    "ft=.793 games!=75": lambda it, face: face.ft_pct == Decimal("0.793") and face.games != 75,
    "career_points>30,000": lambda it, face: known(face.career_points) > 30000,
    "#23": lambda it, face: it.number == "23",
    "team:bullets": lambda it, face: " WAS " in face.teams and it.set.year == 1986,
    "team:SEA tier:b": lambda it, face: " OKC " in face.teams and it.set.year < 2008 and in_tier(face, 20, 30),
    "is:rookie year:2003": lambda it, face: face.rookie and it.set.year == 2003,
    "james -lebron -is:playable": lambda it, face: "James" in it.name and "LeBron" not in it.name and face.unplayable,
}


@pytest.mark.parametrize("query", MEANINGS)
def test_a_query_finds_exactly_the_cards_that_it_describes(query, every_card):
    expected = {one for one in every_card if MEANINGS[query](one, one.face)}
    search = Search(query, None)
    assert expected
    assert (set(search[:2000]), len(search), list(search.cards())) == (expected, len(expected), search[:2000])


@pytest.mark.parametrize(
    ("typed", "name", "forgiven"),
    [
        ("DONČIĆ", "Doncic", False),
        ("o’neal shaq", "O'Neal", False),
        ("abduljabbar", "Abdul-Jabbar", False),
        ("gilgeous-alex", "Gilgeous", False),
        ("hakeem", "Olajuwon", False),
        ('"tracy mc"', "McGrady", False),
        ("micheal jordan", "Michael Jordan", True),
        ("antetokuompo giannis", "Giannis", True),
        ("wembenya", "Wembanyama", True),
        ("mc grady", "McGrady", True),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name, forgiven):
    found = names(typed)
    assert found
    assert all(name_key(name) in name_key(one) for one in found)
    assert Search(typed, None).forgiven is forgiven


def test_a_name_that_is_left_out_is_not_forgiven():
    assert names("micheal jordan -jordon") == {"Michael Jordan"}


def test_sorting_runs_either_way_with_unknown_figures_last():
    for query, falling in (("sort:ppg", True), ("sort:ppg-asc", False)):
        figures = [one.face.ppg for one in Search(f"set:bowman {query}", None)[:200]]
        present = [figure for figure in figures if figure is not None]
        assert figures == sorted(present, reverse=falling) + [None] * (len(figures) - len(present)) != present


def test_is_owned_is_each_gms_own(owner, friend):
    own(gm=owner.gm, cards=[card("Yao Ming", "2003-04 Bowman").pk])
    assert (names("is:owned", owner.gm), names("is:owned", friend.gm)) == ({"Yao Ming"}, set())
    assert len(Search("yao -is:owned", owner.gm)) == len(Search("yao", owner.gm)) - 1


@pytest.mark.parametrize(
    ("query", "marked", "message"),
    [
        ("kobe pgg>20", "pgg>20", "Did you mean"),
        ("ppg>=lots tier:B", "ppg>=lots", "not a number"),
        ("kobe ppg>=", "ppg>=", "needs a value"),
        ("tier:B >20", ">20", "starts with a figure"),
        ("tier:Z", "tier:Z", "The tiers are A, B, C, D"),
        ("tier>B", "tier>B", "not a figure"),
        ("team:Lakres", "team:Lakres", "Did you mean .* Lakers"),
        ('set:"2003-04 Bowmen"', 'set:"2003-04 Bowmen"', "Did you mean 2003-04 Bowman"),
        ('set:"2003-04 Bow', '"2003-04 Bow', "never closed"),
        ("kobe (tier:A or tier:B", "(", "never closed"),
        ("kobe) yao", ")", "closes nothing"),
        ("kobe OR", "OR", "each side"),
        ("kobe ()", "(", "must follow"),
        ("is:owned", "is:owned", "Sign in"),
        ("is:tall", "is:tall", "takes one of"),
        ("year:2003-05", "year:2003-05", "not a season"),
        ("sort:height", "sort:height", "Sort by"),
        ("#2\x003", "\x00", "cannot be searched"),
        ("(" * 9 + "a" + ")" * 9, "(", "up to 8 deep"),
        ("a " * 40 + "b", "b", "up to 40 terms"),
        ("a" * 500 + "bc", "bc", "up to 500 characters"),
    ],
)
def test_a_bad_query_points_at_its_mistake(query, marked, message):
    with pytest.raises(BadQuery, match=message) as caught:
        Search(query, None)
    assert query[caught.value.start : caught.value.end] == marked


def test_the_largest_queries_allowed_can_be_run():
    assert names("(" * 8 + "yao" + ")" * 8) == {"Yao Ming"}
    assert "Michael Jordan" in names(" or ".join(["jordn", "jamez", "jonez", "smiht"] * 10))


PIECES = st.sampled_from(
    [*"()-\"#%_\\' ", "or", "not", "ppg", "ft", "team:", "set:", "sort:", ">=", "!=", "9.", "kobe"]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_gives_cards_or_points_within_itself(text):
    try:
        search = Search(text, None)
    except BadQuery as mistake:
        span = mistake.start, mistake.end
    else:
        assert len(search[:3]) == min(3, len(search))
        return
    assert 0 <= span[0] < span[1] <= len(text)


@pytest.mark.parametrize("query", [example for example, _ in EXAMPLES])
def test_every_example_on_the_syntax_page_finds_something(query):
    assert names(query)


def test_the_page_the_builder_and_the_api_search_alike(owner):
    bowman = set_named("2003-04 Bowman")
    deck = create_deck(owner=owner.gm, plan=empty_plan(name="", format="set", card_set=bowman))
    query = {"q": "set:bowman (iversen or garnet) sort:rpg"}
    pages = [
        owner.get(url, query).context["page"] for url in ("/cards/", f"/sets/{bowman.pk}/", f"/decks/{deck.pk}/build/")
    ]
    answers = [[one.name for one in page] for page in pages]
    answers.append([one["name"] for one in owner.api.get("cards/", query).json()["results"]])
    answers.append([one["card"]["name"] for one in owner.api.get(f"decks/{deck.pk}/pool/", query).json()["results"]])
    assert answers == [["Kevin Garnett", "Allen Iverson"]] * 5


def test_a_mistake_is_marked_on_the_page_and_in_the_api(anonymous):
    query = {"q": "yao tier:<b>"}
    assert "yao <mark>tier:&lt;b&gt;</mark>" in anonymous.get("/cards/", query).content.decode()
    refused = anonymous.api.get("cards/", query)
    assert (refused.status_code, refused.json()["start"], refused.json()["end"]) == (400, 4, 12)


# Decks from the same catalogue, which is too slow to load for a module of their own.


@pytest.mark.parametrize("name", CHECKLISTS)
def test_every_real_set_completes_to_a_legal_deck_that_reads_back_from_every_file(owner, name):
    for deck_format in ("set", "tier"):
        deck = create_deck(owner=owner.gm, plan=empty_plan(name="", format=deck_format, card_set=set_named(name)))
        complete_deck(deck=deck)
        plan = plan_of(deck)
        assert (deck.legal, check(plan).legal, plan.star in plan.cards) == (True, True, True)
        assert min(row.rating for row in coverage(plan, Judge(), None).positions) > 75
    for kind in WRITERS:
        again = read_list(list_file(plan, kind).content.decode(), gm=owner.gm)
        assert (again.cards, again.star, again.set) == (plan.cards, plan.star, plan.set)


def test_a_real_list_without_accents_or_numbers_is_read():
    text = "Format: set\nSet: 2024-25 Hoops\n1. JOKIC, NIKOLA\n2) de’aaron fox\nJackson Jr., Jaren\nJimmy Butler\nSteph"
    reading = examine_list(text, gm=None)
    assert [one.player.name for one in reading.plan.cards][:3] == ["Nikola Jokić", "De'Aaron Fox", "Jaren Jackson Jr."]
    assert [(doubt.text, "Stephen Curry" in doubt.message) for doubt in reading.doubts] == [("Steph", True)]


def test_the_1990_91_bulls_are_typed_in_from_three_sets_that_the_catalogue_lacks(owner):
    bulls = {
        "Hoops": ["Michael Jordan", "Scottie Pippen", "Horace Grant"],
        "1990-91 Fleer": ["john paxson", "Bill Cartwright", "BJ Armstrong"],
        "SkyBox": ["Stacey King", "Will Perdue"],
    }
    deck = owner.api.post("decks/", {"format": "team", "team": "Bulls", "year": "1990-91"}).json()
    for set_name, players in bulls.items():
        for name in players:
            deck = owner.api.post(f"decks/{deck['id']}/own-card/", {"name": name, "set_name": set_name}).json()
    assert (deck["legal"], deck["lacking"], deck["cards"][0]["back"]["ppg"]) == (True, [], 33.6)
    assert {one["set_name"] for one in deck["cards"]} == {"1990-91 Hoops", "1990-91 Fleer", "1990-91 SkyBox"}
    assert owner.api.get("decks/fieldable/").json()["results"][0]["name"] == "1990-91 Chicago Bulls"


def test_a_cards_page_has_its_percentiles_its_tiers_reason_and_its_career(anonymous, every_card):
    mcgrady = card("Tracy McGrady", "2003-04 Bowman")
    assists = [one.face.apg for one in every_card if one.set == mcgrady.set and not one.face.unplayable]
    beaten = sum(figure < mcgrady.face.apg for figure in assists) + assists.count(mcgrady.face.apg) / 2
    ranks = anonymous.api.get(f"cards/{mcgrady.pk}/").json()["ranks"]
    assert (ranks[0]["place"], ranks[1]["percentile"]) == (1, int(100 * beaten / len(assists)))
    page = anonymous.reads(mcgrady.get_absolute_url())
    assert "He averaged 28.0 PPG in 2003-04, the print year. Tier B is 20.0 to 29.9." in page
    assert "PPG best 32.1 in 2002-03" in page
    assert "cannot be played. It is a rookie card" in anonymous.reads(
        card("LeBron James", "2003-04 Bowman").get_absolute_url()
    )


def test_a_missed_season_is_a_gap_in_the_career_chart(anonymous):
    jordan = card("Michael Jordan", "1986-87 Fleer").player_id
    bars = anonymous.get(f"/players/{jordan}/").context["charts"][0].bars
    assert [bar.year for bar in bars if bar.value is None] == [1993, 1998, 1999, 2000]
    assert [bar.year for bar in bars if bar.height == 100] == [1986]
