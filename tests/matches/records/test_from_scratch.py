"""Logs, imports, answers, corrects, deletes, merges and claims in random order, beside a model of who has agreed.

The model says beforehand whether each deed is refused. Every record and rating must equal one worked out here from
its list of Series.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, groupby, permutations
from random import Random

import pytest
from openskill.models import PlackettLuce

from accounts.guests import guest_of
from matches.models import LoggedResult, Rating
from matches.ratings import replay
from matches.ratings.reading import steps_of
from matches.records.book import record_book
from matches.records.decks import deck_record
from matches.records.gms import career
from matches.records.keeping import rebuild_records
from matches.records.scope import Scope
from matches.results import changes, services
from matches.results.claiming import claim_guest, rename_guest
from matches.results.scorecards import GameScore
from matches.rivalries.records import rivalry
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter, run_jobs
from tests.support.results import card, imported, league_of

GIVEN, PRESUMED, AWAITED, REFUSED = "given", "presumed", "awaited", "refused"
DEEDS = {"log": 8, "bring": 1, "confirm": 10, "answer_all": 2, "dispute": 3, "decline": 2, "correct": 7, "delete": 3}
DEEDS |= {"claim": 2, "merge": 1}


@dataclass
class Proposal:
    by: object
    card: object  # None deletes
    asked: set
    agreed: set = field(default_factory=set)


@dataclass
class Entry:
    """What the model holds of one result."""

    row: LoggedResult
    gms: list
    card: object
    consents: list
    organiser: object = None
    proposal: Proposal | None = None

    @property
    def counts(self):
        return {*self.consents} <= {GIVEN, PRESUMED}

    def seats_of(self, gm):
        return {seat for seat, one in enumerate(self.gms) if (one.host or one) == gm}

    def must_ask(self, gm):
        spoken_for = {seat for seat in (0, 1) if gm == self.organiser and self.consents[seat] == PRESUMED}
        return {0, 1} - self.seats_of(gm) - spoken_for

    def asks(self, gm):
        return bool(self.proposal and self.proposal.asked & self.seats_of(gm))

    def set(self, seats, consent):
        self.consents = [consent if seat in seats else old for seat, old in enumerate(self.consents)]


class Model:
    def __init__(self, members, chance):
        self.members, self.chance, self.results, self.done, self.sheets = members, chance, [], Counter(), 0
        self.guests = [guest_of(host=host, name=name) for host in members for name in ("Cy", "Di", "Ed")]
        self.league = league_of(*members)
        self.decks = {gm: copy_of_starter(gm, visibility="public") for gm in members}

    def allowed(self, expected, service, **arguments):
        if expected:
            return service(**arguments) or True
        with pytest.raises(Refusal):
            service(**arguments)
        self.done["refused"] += 1
        return False

    def new_card(self, gms):
        winners, pick = [], self.chance.randrange
        while 3 not in (winners.count(0), winners.count(1)):
            winners.append(pick(2))
        games = tuple(GameScore(((2 + pick(3), 2), (2, 2 + pick(3)))[seat], seat, pick(2)) for seat in winners)
        decks = tuple(self.decks[gm].name if gm in self.decks and pick(2) else "" for gm in gms)
        score = f"{winners.count(0)}-{winners.count(1)}"
        return card(score, day=pick(6), games=games if pick(3) else (), decks=decks, format="tier")

    def log(self):
        by = self.chance.choice(self.members)
        own = [by, by, *(guest for guest in self.guests if guest.host == by)]
        gms = [self.chance.choice(own), self.chance.choice(self.members * 2 + own[2:])]
        organiser = by if by == self.league.organiser and self.chance.random() < 0.7 else None
        gms = self.chance.sample(self.members if organiser else gms, 2)
        new, league = self.new_card(gms), self.league if organiser else None
        arguments = {"by": by, "gms": tuple(gms), "card": new, "league": league, "another": True}
        if row := self.allowed(gms[0] != gms[1], services.log_result, **arguments):
            consents = [GIVEN if (gm.host or gm) == by else PRESUMED if organiser else AWAITED for gm in gms]
            self.results.append(Entry(row, gms, new, consents, organiser))
        return row

    def bring(self):
        """A sheet of one row, of a date that no other result is near."""
        (by, other), self.sheets = self.chance.sample(self.members, 2), self.sheets + 1
        new = card("3-1", day=-3 * self.sheets)
        imported(by, f"Date,Opponent,Score\n{new.played_on},@{other},3-1")
        self.results.append(Entry(LoggedResult.objects.first(), [by, other], new, [GIVEN, AWAITED]))
        return True

    def any_result(self):
        """A result, most often one with a proposal; any member at all; and the seats that the member answers for."""
        (result,) = self.chance.choices(self.results, [5 if one.proposal else 1 for one in self.results])
        by = self.chance.choice(self.members)
        return result, by, result.seats_of(by)

    def confirm(self):
        result, by, seats = self.any_result()
        waiting = result.asks(by) or any(result.consents[seat] != GIVEN for seat in seats)
        if not self.allowed(waiting, changes.confirm, by=by, result=result.row):
            return False
        if not result.asks(by):
            result.set(seats, GIVEN)
            return True
        proposal = result.proposal
        proposal.agreed |= seats
        missing = result.must_ask(proposal.by) - proposal.agreed
        proposal.asked = (proposal.asked - seats) | missing
        if not missing:
            result.set(proposal.agreed | result.seats_of(proposal.by), GIVEN)
            self.apply(result, proposal.card)
        return True

    def answer_all(self):
        (by, logger), agree = self.chance.sample(self.members, 2), self.chance.random() < 0.8
        changes.answer_all(by=by, logged_by=logger, agree=agree)
        for result in (one for one in self.results if one.row.logged_by == logger and not (agree and one.proposal)):
            if any(result.consents[seat] in (AWAITED, PRESUMED) for seat in result.seats_of(by)):
                result.set(result.seats_of(by), GIVEN if agree else REFUSED)
        return True

    def dispute(self):
        result, by, seats = self.any_result()
        own = {result.consents[seat] for seat in seats}
        if done := self.allowed(
            own & {AWAITED, PRESUMED} and REFUSED not in own, changes.dispute, by=by, result=result.row
        ):
            result.set(seats, REFUSED)
        return done

    def decline(self):
        result, by, _ = self.any_result()
        if done := self.allowed(result.asks(by), changes.decline_proposal, by=by, result=result.row):
            result.proposal = None
        return done

    def correct(self):
        result, by, seats = self.any_result()
        new, asked = self.new_card(result.gms), result.must_ask(by)
        may = (seats or by == result.organiser) and new != result.card
        if not self.allowed(may, changes.correct, by=by, result=result.row, card=new):
            return False
        if result.counts and asked:
            result.proposal = Proposal(by, new, asked)
        else:
            result.set(seats, GIVEN)
            result.set(asked, AWAITED)
            self.apply(result, new)
        return True

    def delete(self):
        result, by, seats = self.any_result()
        if not self.allowed(seats or by == result.organiser, changes.delete, by=by, result=result.row):
            return False
        if asked := {seat for seat in result.must_ask(by) if result.counts or result.consents[seat] == GIVEN}:
            result.proposal = Proposal(by, None, asked)
        else:
            self.apply(result, None)
        return True

    def apply(self, result, new):
        result.card, result.proposal = new, None
        if new is None:
            self.results.remove(result)

    def have_met(self, one, other):
        return any({one, other} == {*result.gms} for result in self.results)

    def claim(self):
        guest, gm = self.chance.choice(self.guests), self.chance.choice(self.members)
        if not self.allowed(not self.have_met(guest, gm), claim_guest, gm=gm, token=guest.claim_token):
            return False
        for result in (result for result in self.results if guest in result.gms):
            for seat, one in enumerate(result.gms):
                third = not one.is_guest and one != guest.host
                if result.consents[seat] == GIVEN and (third or (one == guest and gm != guest.host)):
                    result.set({seat}, AWAITED if gm == guest.host else PRESUMED)
        return self.hand_over(guest, gm)

    def merge(self):
        guest = self.chance.choice(self.guests)
        twin = next((one for one in self.guests if one.host == guest.host and one != guest), None)
        arguments = {"host": guest.host, "guest": guest, "name": twin.name if twin else ""}
        return self.allowed(twin and not self.have_met(guest, twin), rename_guest, **arguments) and self.hand_over(
            guest, twin
        )

    def hand_over(self, guest, heir):
        self.guests.remove(guest)
        for result in (result for result in self.results if guest in result.gms):
            result.gms[result.gms.index(guest)] = heir
            if proposal := result.proposal:
                proposal.asked, proposal.agreed = proposal.asked | proposal.agreed, set()
        return True

    def act(self):
        (deed,) = self.chance.choices(list(DEEDS), list(DEEDS.values()))
        if not (self.guests if deed in ("claim", "merge") else self.results):
            deed = "log"
        self.done[deed] += bool(getattr(self, deed)())

    def counted(self):
        return sorted((one for one in self.results if one.counts), key=lambda one: (one.card.played_on, one.row.pk))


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
    def cards_of(gm, other=None, members_only=False):
        met = (one for one in model.counted() if gm in one.gms and (other is None or other in one.gms))
        met = (one for one in met if not (members_only and any(side.is_guest for side in one.gms)))
        return [one.card if one.gms[0] == gm else one.card.turned() for one in met]

    def assert_same(held, wanted, names):
        figures = vars(held) | vars(held.streaks)
        assert {name: figures[name] for name in names} == {name: wanted[name] for name in names}

    careers = ("series", "games", "current", "longest", "sweeps", "deciders", "comebacks")
    for gm in model.members + model.guests:
        assert_same(career(gm, Scope()), from_scratch(cards_of(gm)), careers)
    for gm, other in permutations(model.members, 2):
        wanted = from_scratch(cards_of(gm, other))
        assert_same(rivalry(gm, other, Scope()), wanted, wanted)
    for gm, deck in model.decks.items():
        held, wanted = deck_record(deck), from_scratch([one for one in cards_of(gm) if one.decks[0] == deck.name])
        assert (held.series, held.games) == (wanted["series"], wanted["games"])

    book = {one.key: {mark.holder: mark.value for mark in one.marks} for one in record_book(Scope())}
    among_members = {gm.name: from_scratch(cards_of(gm, members_only=True)) for gm in model.members}
    chapters = {
        "wins": "series",
        "streak": "longest",
        "sweeps": "sweeps",
        "comebacks": "comebacks",
        "deciders": "deciders",
    }
    for key, name in chapters.items():
        assert book.get(key, {}) == {gm: its[name][0] for gm, its in among_members.items() if its[name][0]}
    met = {f"{one} and {other}": len(cards_of(one, other)) for one, other in combinations(model.members, 2)}
    assert book.get("rivalries", {}) == {names: count for names, count in met.items() if count}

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


@pytest.mark.parametrize("seed", range(3))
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
    assert {*+model.done} >= {*DEEDS, "refused"} - {"merge", "decline"}
    assert len(model.counted()) > 5
