import pytest


@pytest.mark.parametrize(
    ("route", "typed", "names"),
    [
        ("decks/", "showtime-lakers", ["Showtime Lakers"]),
        ("decks/", "showtime lakres", ["Showtime Lakers"]),
        ("decks/", "clas of 2004", ["Class of 2004"]),
        ("decks/", "class of 2005", []),
        ("sets/", "2003 strater", ["2003-04 Starter"]),
    ],
)
def test_decks_and_sets_are_found_despite_punctuation_or_a_typo(anonymous, route, typed, names):
    assert [one["name"] for one in anonymous.api.get(route, {"q": typed, "game": "legends"}).json()["results"]] == names


@pytest.mark.parametrize(("query", "meant"), [("pts>20", "ppg"), ("order:ppg", "sort")])
def test_a_key_from_a_cards_back_or_another_site_is_pointed_to_ours(anonymous, query, meant):
    assert f"Did you mean {meant}?" in anonymous.reads("/cards/", q=query)


def test_a_pasted_line_that_holds_a_name_among_other_words_offers_him(anonymous):
    listed = {"list": "Format: set\nSet: 2003-04 Starter\nKevin Garnett - Minnesota Timberwolves"}
    (doubt,) = anonymous.api.post("decks/read/", listed).json()["doubts"]
    assert [card["name"] for card in doubt["candidates"]] == ["Kevin Garnett"]
