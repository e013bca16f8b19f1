"""The court that is drawn from events agrees with the engine's own state, and a real table plays by the same rules."""

from dataclasses import replace

import pytest

from rules.chance import Seeded, Stream
from rules.engine import Match, Sight, simulate
from rules.legends.court import draw_court
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.state import Deck
from tests.rules.legends.rig import random_setup

SAME = ("roster", "star", "lineup", "market_top", "market_size", "timeouts", "hand", "points", "wins", "ability_uses")


def listed(value):
    return list(value) if isinstance(value, tuple) else value


def turned_up(match, seat):
    """Free Agents are drawn face up, so the court shows them while their GM is still choosing."""
    draws = [event.data for event in match.events if event.kind == "free_agents"]
    return {player for draw in draws if draw["seat"] == seat for player in draw["players"]}


@pytest.mark.parametrize("real_cards", [False, True])
@pytest.mark.parametrize("deck_format", Format)
def test_the_court_shows_what_the_view_allows(deck_format, real_cards):
    for seed in range(12):
        setup = replace(random_setup(deck_format, seed), real_cards=real_cards)
        match, stream = Match(LEGENDS, setup, Seeded(seed)), Stream(f"answers/{seed}")
        while match.pending:
            seat = stream.choice([0, 1, None])
            court, view = draw_court(setup, match.events, Sight.of(seat)), match.view(seat)
            for owner, drawn in enumerate(court.teams if view.game else ()):
                known = view.teams[owner]
                assert [getattr(drawn, name) for name in SAME] == [listed(getattr(known, name)) for name in SAME]
                assert drawn.injured == known.injured
                assert drawn.cards.keys() == known.cards.keys() | turned_up(match, owner)
                assert [(one.spot, one.event) for one in drawn.markers if not one.revealed] == known.markers
            prompt = stream.choice(list(match.pending.values()))
            match.decide(prompt.seat, prompt.random_answer(stream))


def test_with_no_decks_it_draws_rolls_and_adds_up_what_the_gms_report():
    kinds = set()
    for seed in range(100):
        setup = replace(random_setup(Format.SET, seed), decks=(Deck(()), Deck(())), real_cards=True)
        match = simulate(LEGENDS, setup, seed, ["random", "random"])
        result = match.result()
        reported = [event.data["points"] for event in match.events if event.kind == "scored"]
        assert [*map(sum, zip(*reported, strict=True))] == [
            *map(sum, zip(*(g.points for g in result.games), strict=True))
        ]
        assert max(result.score) == 3
        kinds |= {event.kind for event in match.events}
    assert {"win_condition", "team_event", "roll", "hand", "revealed", "timeout", "previewed", "scouted"} <= kinds
