from collections import Counter

import pytest
from django.db import IntegrityError

from cards import catalogue
from cards.models import Card, CardSet, SeasonLine, WholeSeason
from cards.rulesets.store import rules_of, standard_ruleset
from cards.shoebox.adding import own_set
from cards.supply import supply_of
from rules.legends.standard import STANDARD
from tests.support.catalogue import card

pytestmark = pytest.mark.django_db


def test_the_stored_standard_ruleset_is_the_one_in_the_rules():
    assert rules_of(standard_ruleset()) == STANDARD


@pytest.mark.parametrize("name", ["1986-87 Starter", "2003-04 Starter", "2024-25 Starter"])
def test_a_starter_set_is_complete_and_playable_with_two_teams_and_enough_in_every_tier(name):
    card_set = CardSet.objects.get(name=name, complete=True)
    faces = [one.face for one in card_set.cards.with_faces()]
    assert [(face.unplayable, face.provisional) for face in faces] == [("", False)] * 40
    assert Counter(face.teams for face in faces).most_common(2)[1][1] >= 8
    supply = supply_of(card_set, STANDARD).pool.supply
    assert all(supply[tier] >= least for tier, least in {"B": 6, "C": 8, "D": 6}.items())
    assert not WholeSeason.objects.exists()


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "JOKIC"}, ["Nikola Jokić"]),
        ({"q": "oneal shaq"}, ["Shaquille O'Neal"]),
        ({"tier": "A", "team": "chi"}, ["Michael Jordan"]),
        ({"sort": "bpg", "page_size": 1}, ["Manute Bol"]),
    ],
)
def test_search(anonymous, query, names):
    assert [one["name"] for one in anonymous.api.get("cards/", query).json()["results"]] == names


def test_a_cards_page_explains_its_tier(anonymous):
    page = anonymous.reads(card("Michael Jordan", "1986-87 Starter").get_absolute_url())
    assert "Tier A He averaged 37.1 PPG in 1986-87, the print year." in page


def test_a_line_corrected_in_the_admin_moves_its_card(staff):
    line = SeasonLine.objects.get(player__name="Tracy McGrady")
    fields = {"player": line.player_id, "year": 2003, "league": "NBA", "games": 60, "points": 1800}
    staff.post(f"/admin/cards/seasonline/{line.pk}/change/", fields)
    assert card("Tracy McGrady", "2003-04 Starter").face.tier_ppg == 30


@pytest.mark.parametrize("change", [{"ppg": -1}, {"ft_pct": 2}, {"number": "1"}])
def test_the_database_refuses_impossible_cards(change):
    with pytest.raises(IntegrityError):
        Card.objects.update(**change)


@pytest.fixture
def refreshed(monkeypatch):
    """The names of the sets that have been announced as changed."""
    names = set()

    def listen(change):
        names.update(CardSet.objects.filter(pk__in=change.sets).values_list("name", flat=True))

    monkeypatch.setattr(catalogue, "LISTENERS", [*catalogue.LISTENERS, listen])
    return names


def test_a_corrected_line_refreshes_only_its_players_sets_and_the_partial_ones_of_its_seasons(staff, refreshed):
    for year in (2003, 2004, 2005):
        own_set(gm=staff.gm, name=f"{year} Partial")
    line = SeasonLine.objects.get(player__name="Tracy McGrady")
    fields = {"player": line.player_id, "year": 2004, "league": "NBA", "games": 60, "points": 1800}
    staff.post(f"/admin/cards/seasonline/{line.pk}/change/", fields)
    assert refreshed == {"2003-04 Starter", "2003-04 Partial", "2004-05 Partial"}


def test_a_new_alias_reaches_the_card_that_waited_for_it_and_no_other_set(staff, refreshed):
    player = card("Tracy McGrady", "2003-04 Starter").player
    waiting = Card.objects.create(set=own_set(gm=staff.gm, name="2004 Hoops"), name="Big Sleep")
    catalogue.refresh([waiting.set])
    rows = {f"{part}-{count}_FORMS": 0 for part in ("aliases", "external_ids") for count in ("TOTAL", "INITIAL")}
    alias = {"aliases-TOTAL_FORMS": 1, "aliases-0-name": "Big Sleep"}
    staff.post(f"/admin/cards/player/{player.pk}/change/", {"name": player.name} | rows | alias)
    assert (card("Big Sleep", "2004-05 Hoops").player, refreshed) == (player, {"2003-04 Starter", "2004-05 Hoops"})
