"""Run in a site's own process: leaves a Series waiting at each kind of prompt, and prints how to answer each."""

import json
from dataclasses import asdict, replace
from itertools import count

from django.utils import timezone

from accounts.gms import find_member, gm_of, sign_up
from accounts.guests import guest_of
from decks.plans import plan_of
from jobs.models import Job
from matches.board.services import start_at_the_board
from matches.board.sitting import locked
from matches.games import hosted
from matches.games.legends.controls import KINDS
from matches.models import Seat, SeriesLog
from matches.recording import Entrant
from rules.chance import Seeded
from rules.engine import Match
from rules.legends.cards import Stat
from tests.support.board import DECKS, agreed, match_of, random_moves, seeded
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


def bring_to(series, decisions):
    """In one sitting, which is much quicker than a request for each."""
    with locked(series.pk) as sitting:
        for decision in decisions:
            sitting.decide(*decision)
        sitting.save()


def stage():
    game, staged = hosted("legends"), {}
    flo, gus = (gm_of(sign_up(username=name, password=PASSWORD)) for name in ("Flo", "Gus"))
    laid = list(tables(game))
    for seed in count():
        for kind, table in laid:
            match = Match(game.rules, table.setup, Seeded(seed))
            for prompt, given in random_moves(match):
                # An answer that is a pass would leave the control itself untried.
                if prompt.kind in staged or prompt.seat == 1 or given is None:
                    continue
                if prompt.kind == "lineup" and not prompt.from_bench:
                    continue
                if kind == "logged" and prompt.kind not in game.art.in_the_open | {"draw"}:
                    continue
                other = gus if kind == "played" else guest_of(host=flo, name="Cy")
                with seeded(seed):
                    entrants = [Entrant(flo, None), Entrant(other, None)]
                    series = start_at_the_board(game=game, table=table, entrants=entrants, kind=kind)
                bring_to(series, match.decisions)
                staged[prompt.kind] = {
                    "series": series.pk,
                    "answer": given,
                    "at": len(match.decisions),
                    "prompt": asdict(prompt),
                }
        if staged.keys() == KINDS:
            print(json.dumps(staged))
            return


def decisions():
    print(json.dumps(dict(SeriesLog.objects.values_list("series", "decisions"))))


def last_move():
    """Leaves a Series one decision from its end, and prints that decision."""
    series = agreed(find_member("ann"), find_member("ben"))
    *moves, (last, given) = list(random_moves(match_of(series)))
    bring_to(series, [(prompt.seat, move) for prompt, move in moves])
    number = series.seats.get(number=last.seat).prompt_number
    print(series.pk, last.seat, json.dumps({"prompt": number, "answer": given}))


def run_out_the_clocks(pace):
    Seat.objects.filter(series__pace=pace).exclude(deadline=None).update(deadline=timezone.now())
    Job.objects.filter(kind="clock", status="queued").update(due=timezone.now())
