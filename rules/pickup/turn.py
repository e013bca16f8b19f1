"""One seat's turn: Spark Plug, then High IQ and Pick and Roll as it likes, then a shot and any that follow from it."""

from rules.engine import SEATS
from rules.pickup.abilities import Ability
from rules.pickup.court import (
    LANES,
    Shot,
    Side,
    after_make,
    after_miss,
    lanes_of,
    lanes_with,
    placed,
    shot_from,
    swapped,
    swaps,
)
from rules.pickup.prompts import LOOK, shoot, swap
from rules.pickup.table import Table
from rules.pickup.zones import SEVEN
from rules.prompts import Choose, Flow, ask, choose


class Turn:
    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.state, self.cards, self.seat = table, table.state, table.cards, seat
        self.looked = False

    def play(self) -> Flow[None]:
        self.table.emit("turn", seat=self.seat)
        yield from self._spark_plug()
        lane = yield from self._choose_shooter()
        yield from self._shots(lane)

    @property
    def _side(self) -> Side:
        return self.state.court[self.seat]

    def _lanes_with(self, ability: Ability) -> list[int]:
        return lanes_with(self.cards, self._side, ability)

    def _lane_or_none(self, kind: str, lanes: list[int], about: object = None) -> Flow[int | None]:
        answer = yield from choose(kind, self.seat, [*(LANES[lane] for lane in lanes), None], about)
        return None if answer is None else LANES.index(answer)

    def _spark_plug(self) -> Flow[None]:
        state = self.state
        fresh = [lane for lane in self._lanes_with(Ability.SPARK_PLUG) if self._side[lane] not in state.sparked]
        if not fresh or not self.table.stock(1):
            return
        if self._may_look() and (yield from ask(Choose("look_first", self.seat, [True, False]))):
            yield from self._high_iq(draws_next=True)
        plug = self._side[LANES.index((yield from choose("spark_plug", self.seat, [LANES[lane] for lane in fresh])))]
        assert plug is not None
        state.sparked.append(plug)
        drawn = state.pile.pop()
        state.hands[self.seat] = [drawn]
        self.table.emit("spark_plug", seat=self.seat, card=plug, drawn=drawn)

        lane = yield from self._lane_or_none("substitute", lanes_of(self._side), {"card": drawn})
        leaving = drawn if lane is None else self._side[lane]
        assert leaving is not None
        if lane is not None:
            state.court = placed(state.court, self.seat, lane, drawn)
        state.hands[self.seat] = []
        state.discards.append(leaving)
        name = None if lane is None else LANES[lane]
        self.table.emit("substitution", seat=self.seat, card=drawn, lane=name, discarded=leaving)

    def _may_look(self) -> bool:
        state = self.state
        return not self.looked and bool(self._lanes_with(Ability.HIGH_IQ)) and bool(state.pile or state.discards)

    def _high_iq(self, draws_next: bool = False) -> Flow[None]:
        self.looked = True
        self.table.stock(1)
        pile = self.state.pile
        self.table.emit("look", seat=self.seat)
        self.table.emit("seen", only=self.seat, seat=self.seat, card=pile[-1])
        about = {"card": pile[-1], "draws_next": draws_next}
        place = yield from ask(Choose("top_card", self.seat, ["top", "bottom"], about))
        if place == "bottom":
            pile.insert(0, pile.pop())
        self.table.emit("top_card", seat=self.seat, place=place)

    def _choose_shooter(self) -> Flow[int]:
        """Asks even where there is one shot to take, since a GM rolls their own dice."""
        has_swapped = False
        while True:
            options = [shoot(lane) for lane in lanes_of(self._side)]
            if not has_swapped:
                options += [swap(*lanes) for lanes in swaps(self.cards, self._side)]
            if self._may_look():
                options.append(LOOK)
            answer = yield from ask(Choose("turn", self.seat, options))
            if answer["action"] == "shoot":
                return LANES.index(answer["lane"])
            if answer == LOOK:
                yield from self._high_iq()
            else:
                has_swapped = True
                one, other = map(LANES.index, answer["lanes"])
                cards = [self._side[one], self._side[other]]
                self.state.court = swapped(self.state.court, self.seat, one, other)
                self.table.emit("swap", seat=self.seat, lanes=list(answer["lanes"]), cards=cards)

    def _shots(self, lane: int | None) -> Flow[None]:
        through = None
        while lane is not None:
            total, made = self._shoot(lane, through)
            if not made:
                through, offered = Ability.HUSTLE_POINTS.value, self._lanes_with(Ability.HUSTLE_POINTS)
            elif total == SEVEN and lane in self._lanes_with(Ability.MICROWAVE):
                through, offered = Ability.MICROWAVE.value, [lane]
            else:
                return
            lane = yield from self._lane_or_none(through, offered)

    def _shoot(self, lane: int, through: str | None) -> tuple[int, bool]:
        """`through` is the ability that gave this shot, if it is not the turn's first."""
        state, seat, before = self.state, self.seat, self.state.court
        shot, dice = shot_from(self.cards, before, seat, lane), self.table.roll(seat)
        total = sum(dice)
        points = shot.points(total)
        state.court = after_make(before, seat, lane) if points else after_miss(self.cards, before, seat, lane)
        state.points[seat] += points
        leaving = [before[one][lane] for one in SEATS if state.court[one][lane] is None]
        discarded = [card for card in leaving if card is not None]
        state.discards += discarded
        offense, defense = shot.contest(total)
        self.table.emit(
            "shot",
            seat=seat,
            lane=LANES[lane],
            card=before[seat][lane],
            defender=before[1 - seat][lane],
            through=through,
            zones=list(shot.zones),
            dice=dice,
            offense=offense,
            defense=defense,
            points=points,
            abilities=_called_out(shot, total, len(discarded)),
            discarded=discarded,
        )
        return total, points > 0


def _called_out(shot: Shot, total: int, discarded: int) -> list[str]:
    """The active abilities that changed what this shot did."""
    made_seven = total == SEVEN and total in shot.zones
    used = {
        Ability.SHARPSHOOTER: made_seven and shot.sharpshooter,
        Ability.ANKLE_BREAKER: made_seven and shot.ankle_breaker and shot.defense is not None,
        Ability.MIND_GAMES: discarded == len(SEATS),
    }
    return [ability.value for ability, happened in used.items() if happened]
