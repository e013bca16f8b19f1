"""Logs, imports, answers, corrects, deletes and claims in random order, beside a model that keeps only who has agreed.

Every record and rating must equal one worked out here from the model's list of Series.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, permutations
from random import Random

import pytest
from openskill.models import PlackettLuce

from accounts.guests import guest_of
from matches.models import LoggedResult, Rating
from matches.ratings import replay
from matches.ratings.reading import steps_of
from matches.records.gms import career
from matches.records.keeping import rebuild_records
from matches.records.scope import Scope
from matches.results import changes, services
from matches.results.claiming import claim_guest
from matches.results.scorecards import GameScore
from matches.rivalries.records import rivalry
from rules.errors import Refusal
from tests.support.catalogue import run_jobs
from tests.support.results import card


@dataclass
class Claimed:
    """What the model holds of one result."""

    row: LoggedResult
    gms: list
    card: object
    agreed: list
    presumed: set = field(default_factory=set)
    proposal: tuple | None = None  # the seat that is asked, and a card or None to delete

    def seats_of(self, gm):
        return [seat for seat, one in enumerate(self.gms) if (one.host or one) == gm]


class Model:
    def __init__(self, members, chance):
        self.members, self.chance, self.results, self.done = members, chance, [], Counter()
        self.guests = [guest_of(host=host, name=name) for host in members for name in ("Cy", "Di")]

    def new_card(self):
        winners, pick = [], self.chance.randrange
        while 3 not in (winners.count(0), winners.count(1)):
            winners.append(pick(2))
        games = tuple(GameScore(((2 + pick(3), 2), (2, 2 + pick(3)))[seat], seat, pick(2)) for seat in winners)
        return card(f"{winners.count(0)}-{winners.count(1)}", day=pick(6), games=games if pick(3) else ())

    def log(self):
        by = self.chance.choice(self.members)
        own = [by, by, *(guest for guest in self.guests if guest.host == by)]
        gms = [self.chance.choice(own), self.chance.choice(self.members * 2 + own[2:])]
        self.chance.shuffle(gms)
        new = self.new_card()
        row = services.log_result(by=by, gms=tuple(gms), card=new, another=True)
        self.results.append(Claimed(row, gms, new, [(gm.host or gm) == by for gm in gms]))

    def any_result(self):
        """A result, any member at all, and the seats that the member answers for."""
        if not self.results:
            raise Refusal
        result, by = self.chance.choice(self.results), self.chance.choice(self.members)
        return result, by, result.seats_of(by)

    def confirm(self):
        result, by, seats = self.any_result()
        changes.confirm(by=by, result=result.row)
        if result.proposal and result.proposal[0] in seats:
            self.apply(result, result.proposal[1])
            result.presumed.clear()
        for seat in seats:
            result.agreed[seat] = True
            result.presumed.discard(seat)

    def confirm_all(self):
        by, logger = self.chance.sample(self.members, 2)
        changes.answer_all(by=by, logged_by=logger, agree=True)
        for result in self.results:
            if result.row.logged_by == logger and not result.proposal:
                for seat in result.seats_of(by):
                    result.agreed[seat] = True if result.agreed[seat] is False else result.agreed[seat]

    def dispute(self):
        result, by, seats = self.any_result()
        changes.dispute(by=by, result=result.row)
        if result.proposal and result.proposal[0] in seats:
            result.proposal = None
        else:
            assert any(seat in result.presumed or not result.agreed[seat] for seat in seats)
            for seat in seats:
                result.agreed[seat] = None
                result.presumed.discard(seat)

    def correct(self):
        (result, by, seats), new = self.any_result(), self.new_card()
        changes.correct(by=by, result=result.row, card=new)
        assert seats
        if len(seats) == 1 and all(result.agreed):
            result.proposal = (1 - seats[0], new)
        else:
            self.apply(result, new)
            result.agreed, result.presumed = [seat in seats for seat in (0, 1)], set()

    def delete(self):
        result, by, seats = self.any_result()
        changes.delete(by=by, result=result.row)
        assert seats
        other = 1 - seats[0]
        if len(seats) == 1 and result.agreed[other] and (all(result.agreed) or other not in result.presumed):
            result.proposal = (other, None)
        else:
            self.apply(result, None)

    def apply(self, result, new):
        result.card, result.proposal = new, None
        if new is None:
            self.results.remove(result)

    def claim(self):
        if not self.guests:
            raise Refusal
        guest, gm = self.chance.choice(self.guests), self.chance.choice(self.members)
        claim_guest(gm=gm, token=guest.claim_token)
        self.guests.remove(guest)
        for result in (result for result in self.results if guest in result.gms):
            seat = result.gms.index(guest)
            result.gms[seat] = gm
            result.presumed |= {seat} if result.agreed[seat] and gm != guest.host else set()

    def act(self):
        weights = {"log": 8, "confirm": 9, "confirm_all": 2, "dispute": 3, "correct": 5, "delete": 3, "claim": 2}
        (deed,) = self.chance.choices(list(weights), list(weights.values()))
        with suppress(Refusal):
            getattr(self, deed)()
            self.done[deed] += 1

    def counted(self):
        return sorted(
            (one for one in self.results if all(one.agreed)), key=lambda one: (one.card.played_on, one.row.pk)
        )


def pair(flags):
    flags = list(flags)
    return flags.count(True), flags.count(False)


def from_scratch(cards):
    """A record from cards whose seat 0 is its GM."""
    won, games = [one.winner == 0 for one in cards], [game for one in cards for game in one.games]
    runs = [(key, len(list(run))) for key, run in groupby(won)]
    opening = [[game.winner for game in one.games[:2]] for one in cards]
    return {
        "series": pair(won),
        "games": tuple(sum(one.score[seat] for one in cards) for seat in (0, 1)),
        "points": tuple(sum(game.points[seat] for game in games) for seat in (0, 1)),
        "current": (runs[-1][1] if runs[-1][0] else -runs[-1][1]) if runs else 0,
        "longest": tuple(max((size for key, size in runs if key == side), default=0) for side in (True, False)),
        "sweeps": pair(one.winner == 0 for one in cards if 0 in one.score),
        "deciders": pair(one.winner == 0 for one in cards if 2 in one.score),
        "comebacks": pair(
            one.winner == 0 for one, two in zip(cards, opening, strict=True) if two == [1 - one.winner] * 2
        ),
        "overtimes": pair(game.winner == 0 for game in games if game.points[0] == game.points[1]),
        "home": pair(game.winner == 0 for game in games if game.home == 0),
    }


def check(model):
    def cards_of(gm, other=None):
        met = (one for one in model.counted() if gm in one.gms and (other is None or other in one.gms))
        return [one.card if one.gms[0] == gm else one.card.turned() for one in met]

    def assert_same(held, wanted):
        figures = vars(held) | vars(held.streaks)
        assert {name: figures[name] for name in wanted if name in figures} == {
            name: wanted[name] for name in wanted if name in figures
        }

    for gm in model.members + model.guests:
        assert_same(career(gm, Scope()), from_scratch(cards_of(gm)))
    for gm, other in permutations(model.members, 2):
        assert_same(rivalry(gm, other, Scope()), from_scratch(cards_of(gm, other)))

    skill, steps = PlackettLuce(), {gm: [] for gm in model.members}
    for result in (one for one in model.counted() if not any(gm.is_guest for gm in one.gms)):
        order = result.gms[:: 1 - 2 * result.card.winner]
        after = skill.rate([[skill.rating(*steps[gm][-1]) if steps[gm] else skill.rating()] for gm in order])
        for gm, (new,) in zip(order, after, strict=True):
            steps[gm].append((new.mu, new.sigma))
    assert {gm: list(steps_of(gm, "legends").values_list("mu", "sigma")) for gm in steps} == steps
    assert {one.gm: (one.mu, one.sigma) for one in Rating.objects.all()} == {
        gm: it[-1] for gm, it in steps.items() if it
    }


@pytest.mark.parametrize("seed", range(4))
def test_every_record_and_rating_equals_one_computed_from_scratch(seed, owner, friend, stranger, monkeypatch):
    # Small steps, so that changes also arrive while the job is part of the way through.
    monkeypatch.setattr(replay, "AT_ONCE", 2)
    monkeypatch.setattr(replay, "IN_A_STEP", 3)
    model = Model([owner.gm, friend.gm, stranger.gm], Random(seed))
    for step in range(1, 161):
        model.act()
        if step % 7 == 0:
            replay.take_step()
        if step % 32 == 0:
            run_jobs()
            check(model)
    rebuild_records()
    check(model)
    assert len(model.done) == 7
    assert len(model.counted()) > 5
