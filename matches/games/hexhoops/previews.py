"""Everything that a coach could do with a card, worked out for the court's script, which knows no rules."""

from collections import defaultdict
from typing import Any, NamedTuple

from rules.hexhoops.attempts import Roll, bbiq_chance, contested, roll_in_play, skill_modifiers
from rules.hexhoops.cards import REACTION, SHOT, SKILL, Card
from rules.hexhoops.court import FACINGS, Hex, Pose, points_from, sees
from rules.hexhoops.movement import reach, safe_reach
from rules.hexhoops.players import seat_of
from rules.hexhoops.plays import receivers, why_not_from
from rules.hexhoops.positioning import GUARDED, OPEN, guards, hand_checker, is_posting_up, pressure_at
from rules.hexhoops.state import Position


def percent(chance: float) -> str:
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def odds(position: Position, card: Card, pose: Pose, roll: Roll) -> str:
    aim = f"to score {points_from(pose, position.floor.offense)}" if card.skill == SHOT else "to succeed"
    risk = f"{percent(roll.chances.stolen)} stolen" if roll.steals else f"{percent(roll.chances.mistake)} Mistake"
    return f"{roll.pressure.title()}: {percent(roll.chances.success)} {aim}, {risk}"


class End(NamedTuple):
    """One way to end a move."""

    merit: tuple[float, ...]  # the best facing on a hex, and the best hex, are offered first
    note: str
    tone: str = ""
    chance: float | None = None


class Previews:
    """`tables` hold a row for each hex in reach: [q, r, the best facing, a tone, a chance, a note for each facing]."""

    def __init__(self, position: Position) -> None:
        self.position, self.floor = position, position.floor
        self.plays: dict[str, list[dict[str, Any]]] = {}
        self.tables: list[list[list[Any]]] = []
        self._notes: dict[str, int] = {}
        self._moves: dict[tuple[int, int], int | None] = {}

    def as_json(self) -> dict[str, Any]:
        return {"plays": self.plays, "tables": self.tables, "notes": [*self._notes]}

    @property
    def hexes(self) -> set[Hex]:
        return {(row[0], row[1]) for table in self.tables for row in table}

    def add(self, key: str, card: Card | None, allowances: dict[int, int]) -> None:
        """Without a card, or with a Movement, it is only a move."""
        plays = self.plays[key] = []
        for player, allowance in allowances.items():
            for receiver in receivers(self.position, card) if card else [None]:
                if card and card.type in (SKILL, REACTION):
                    table = self._table(card, player, allowance, receiver)
                elif (player, allowance) in self._moves:
                    table = self._moves[player, allowance]
                else:
                    table = self._moves[player, allowance] = self._table(None, player, allowance, None)
                if table is not None:
                    plays.append({"player": player, "receiver": receiver, "table": table})

    def _table(self, card: Card | None, player: int, allowance: int, receiver: int | None) -> int | None:
        position, floor = self.position, self.floor
        safe, attacking = safe_reach(floor, player, allowance), seat_of(player) == floor.offense
        passes = bbiq_chance(position.bbiq(player))
        test = f"{'a hand check' if attacking else 'a screen'} to beat first ({percent(passes)})"
        by_hex: dict[Hex, dict[int, End]] = defaultdict(dict)
        for pose, cost in reach(floor, player, allowance).items():
            if card and why_not_from(position, card, pose, receiver):
                continue
            checked = bool(card) and attacking and player not in floor.tested and hand_checker(floor, pose) is not None
            risky = checked or pose not in safe
            end = self._end(card, player, pose, gets_off=passes if risky else 1)
            notes = [end.note, test * risky, f"{cost} of {allowance} Move"]
            by_hex[pose[:2]][pose[2]] = end._replace(
                merit=(*end.merit, not risky, -cost), note=" · ".join(filter(None, notes))
            )
        if not by_hex:
            return None
        rows = [self._row(at, ends) for at, ends in by_hex.items()]
        if card:
            rows.sort(key=lambda row: by_hex[row[0], row[1]][row[2]].merit, reverse=True)
        self.tables.append(rows)
        return len(self.tables) - 1

    def _row(self, at: Hex, ends: dict[int, End]) -> list[Any]:
        best = max(ends, key=lambda facing: ends[facing].merit)
        notes = [self._notes.setdefault(ends[it].note, len(self._notes)) if it in ends else None for it in FACINGS]
        chance = ends[best].chance
        return [*at, best, ends[best].tone, None if chance is None else round(100 * chance), notes]

    def _end(self, card: Card | None, player: int, pose: Pose, gets_off: float) -> End:
        """`gets_off` is the chance that no hand check stops a Skill before its roll."""
        position, floor = self.position, self.floor
        handler = floor.pose(floor.handler)
        if card and card.type == SKILL:
            roll = Roll(sum(skill_modifiers(position, card, pose).values()), pressure_at(floor, pose))
            chance = gets_off * roll.chances.success
            worth = chance * (points_from(pose, floor.offense) if card.skill == SHOT else 1)
            return End((worth,), odds(position, card, pose, roll), roll.pressure, chance)
        if card and floor.attempt:
            roll = contested(position, roll_in_play(position).bonus, player, card)
            note = odds(position, position.kit.cards[floor.attempt.card], handler, roll)
            return End((), f"{note}, {percent(roll.chances.foul)} foul", OPEN, roll.chances.success)
        if seat_of(player) != floor.offense:
            on_ball = guards(pose, handler)
            return End((on_ball, sees(pose, handler)), "Guards the ball" * on_ball, OPEN * on_ball)
        pressure, posting = pressure_at(floor, pose), is_posting_up(floor, pose)
        note = pressure.title() + " · Posting Up" * posting
        return End((sees(pose, floor.hoop),), note, GUARDED * (pressure == GUARDED))
