"""Legends as the property tests play it."""

import copy
from dataclasses import replace

from rules.legends.abilities import ADVANCE_SCOUT
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from tests.rules.legends.rig import card, random_setup
from tests.rules.subjects import Subject


def random_series(count):
    return Subject(LEGENDS, lambda seed: random_setup([*Format][seed % 3], seed), with_other_secrets, series=count)


def with_other_secrets(state, seat, stream):
    """A state that differs in everything which ruling 15 keeps from this seat."""
    other = copy.copy(state)
    other.teams = tuple(map(copy.copy, state.teams))
    viewer = None if seat is None else state.teams[seat]
    other.team_events, other.player_events = stream.shuffled(state.team_events), stream.shuffled(state.player_events)
    if not (viewer and viewer.previewed):
        other.win_conditions = stream.shuffled(state.win_conditions)
    for owner, team in enumerate(other.teams):
        team.market = stream.shuffled(team.market[:-1]) + team.market[-1:]
        if owner != seat:
            team.hand = ["secret"] * len(team.hand)
            if not (viewer and viewer.has(ADVANCE_SCOUT)):
                team.markers = [(spot, "secret") for spot, _ in team.markers]
    return other


def with_other_face_down_cards(setup, state, seat):
    decks = list(setup.decks)
    for owner, team in enumerate(state.teams):
        if owner != seat:
            hidden = team.market[:-1] if team.roster else range(setup.format.size)
            cards = tuple(card(ppg="50.0") if place in hidden else it for place, it in enumerate(decks[owner].cards))
            decks[owner] = replace(decks[owner], cards=cards)
    return replace(setup, decks=tuple(decks))
