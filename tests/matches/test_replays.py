import msgspec
import pytest

from decks.models import Deck
from matches.models import Series
from matches.simulation import start_exhibition
from rules.engine import replay
from rules.legends.game import LEGENDS
from rules.legends.player_events import PLAYER_EVENTS
from tests.support.board import agreed, fresh, match_of, play
from tests.support.catalogue import copy_of_starter, run_jobs, starter


@pytest.fixture
def series(owner, friend):
    series = agreed(owner.gm, friend.gm, decks=[copy_of_starter(owner.gm), starter("Eighties Greats")])
    play(series)
    return fresh(series)


def undrawn(series, seat):
    match = match_of(series)
    return [match.setup.decks[seat].cards[player].name for player in match.state.teams[seat].market[:-1]]


def test_every_step_opens_and_shows_both_hands_but_not_a_private_decks_undrawn_cards(series, anonymous):
    steps = sum(only is None for _, _, only in series.log.events)
    pages = [anonymous.reads(f"/series/{series.pk}/replay/", step=step) for step in range(steps + 1)]
    story = " ".join(pages)
    for kind, data, _ in series.log.events:
        if kind == "hand":
            assert f"holds {' and '.join(PLAYER_EVENTS[key].name for key in data['events'])}" in story
    assert "wins the Series" in pages[-1]
    assert "wins the Series" not in pages[-2]
    assert undrawn(series, 0) != [] == [name for name in undrawn(series, 0) if name in story]
    assert all(name in pages[-1] for name in undrawn(series, 1))


def test_the_owners_export_plays_again_to_the_same_result(series, owner):
    exported = owner.get(f"/series/{series.pk}/export/").json()
    assert owner.api.get(f"series/{series.pk}/export/").json() == exported
    setup = msgspec.convert(exported["setup"], LEGENDS.setup_type)
    again = replay(LEGENDS, setup, exported["seed"], [(one["seat"], one["answer"]) for one in exported["decisions"]])
    assert list(again.result().score) == exported["result"]["score"]


def test_anybody_elses_export_lacks_those_cards_even_once_the_deck_is_published(series, friend):
    Deck.objects.update(visibility="public")
    private, public = friend.get(f"/series/{series.pk}/export/").json()["setup"]["decks"]
    assert private["cards"].count(None) == len(undrawn(series, 0)) > 0
    assert None not in public["cards"]


def test_a_private_series_is_shared_by_its_link_once_it_has_ended(owner, anonymous):
    series = start_exhibition(gm=owner.gm, decks=[starter(), starter()])
    path, key = f"/series/{series.pk}/replay/", Series.objects.get().share_key
    assert anonymous.get(path, {"key": key}).status_code == 404
    run_jobs()
    assert f"{path}?key={key}".encode() in owner.get(path).content
    assert [anonymous.get(path, {"key": given, "step": "²"}).status_code for given in (key, "", "é")] == [200, 404, 404]
