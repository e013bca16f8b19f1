"""Run in a site's own process: leaves a Series waiting at each kind of prompt, and prints how to answer each."""

import json
from dataclasses import replace
from itertools import count

from accounts.gms import gm_of, sign_up
from accounts.guests import guest_of
from decks.plans import plan_of
from matches.board.services import start_at_the_board
from matches.games import hosted
from matches.games.legends.controls import KINDS
from matches.models import SeriesLog
from matches.recording import Entrant
from rules.chance import Seeded
from rules.engine import Match
from rules.legends.cards import Stat
from tests.support.board import DECKS, answer, random_moves, seeded
from tests.support.cast import PASSWORD
from tests.support.catalogue import starter


def tables(game):
    plans = [plan_of(starter(name)) for name in DECKS["tier"]]
    online = game.lay_table(plans, True)
    # No star is named, and everyone scores alike, so that the GMs must choose their stars and their All-Stars.
    level = [
        replace(deck, star=None, cards=tuple(replace(it, back=it.back | {Stat.POINTS: 20_000}) for it in deck.cards))
        for deck in online.setup.decks
    ]
    yield "played", online
    yield "played", replace(online, setup=replace(online.setup, decks=tuple(level)))
    yield "logged", game.lay_real_table(plans, True, "")
    yield "logged", game.lay_real_table([], True, "set")


def stage():
    game, staged = hosted("legends"), {}
    ann, ben = (gm_of(sign_up(username=name, password=PASSWORD)) for name in ("Ann", "Ben"))
    laid = list(tables(game))
    for seed in count():
        for kind, table in laid:
            match = Match(game.rules, table.setup, Seeded(seed))
            for prompt, given in random_moves(match):
                # An answer that is a pass would leave the control itself untried.
                if prompt.kind in staged or prompt.seat == 1 or given is None:
                    continue
                if kind == "logged" and prompt.kind not in game.art.in_the_open | {"draw"}:
                    continue
                other = ben if kind == "played" else guest_of(host=ann, name="Cy")
                with seeded(seed):
                    entrants = [Entrant(ann, None), Entrant(other, None)]
                    series = start_at_the_board(game=game, table=table, entrants=entrants, kind=kind)
                for decision in match.decisions:
                    answer(series, *decision)
                staged[prompt.kind] = {"series": series.pk, "answer": given, "at": len(match.decisions)}
        if staged.keys() == KINDS:
            print(json.dumps(staged))
            return


def decisions():
    print(json.dumps(dict(SeriesLog.objects.values_list("series", "decisions"))))
