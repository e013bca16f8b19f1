"""The House's cards, Schemes and Playbooks. The rulebook prints only the three Fundamental Movements."""

from functools import partial
from typing import Any

from rules.hexhoops.cards import (
    ANYONE,
    DEFENSE,
    DRIBBLE,
    DRIVE,
    EITHER,
    HANDLER,
    HIGHLIGHT,
    MOVEMENT,
    OFF_BALL,
    OFFENSE,
    PASS,
    REACTION,
    SHIFT,
    SHOT,
    SKILL,
    SKILLS,
    Card,
    Scheme,
)
from rules.hexhoops.court import HOOPS, Pose, along, facing_towards
from rules.hexhoops.teams import Book


def _key(name: str) -> str:
    return name.lower().replace(" ", "_").replace("-", "_")


def _movement(name: str, side: str, who: str, full_move: bool = True, **numbers: Any) -> Card:
    return Card(_key(name), name, MOVEMENT, side, who=who, full_move=full_move, **numbers)


def _skill(name: str, tier: int, skill: str, stat: str = "", **numbers: Any) -> Card:
    return Card(_key(name), name, SKILL, OFFENSE, tier, skills=(skill,), stat=stat or skill, **numbers)


def _reaction(name: str, tier: int, stat: str, skills: tuple[str, ...], farthest: int = 2, **numbers: Any) -> Card:
    return Card(_key(name), name, REACTION, DEFENSE, tier, skills=skills, stat=stat, farthest=farthest, **numbers)


def _highlight(name: str, side: str, skills: tuple[str, ...], bonus: int, *status: str, becomes: str = "") -> Card:
    key, whose, when = status or ("", "", "")
    card = partial(Card, _key(name), name, HIGHLIGHT, side, skills=skills, bonus=bonus, becomes=becomes)
    return card(status=key, status_for=whose, status_on=when)


_CARDS = (
    _movement("Off Ball Movement", EITHER, OFF_BALL, movers=2, fundamental=True),
    _movement("Keep Possession", OFFENSE, HANDLER, fundamental=True),
    _movement("Defensive Shift", DEFENSE, SHIFT, fundamental=True),
    _skill("Shot", 2, SHOT, farthest=9, fundamental=True),
    _skill("Pass", 1, PASS, bonus=8, farthest=8, sets_up=1, fundamental=True),
    _reaction("Contest", 1, "contest", SKILLS, fundamental=True),
    #
    _movement("Pick and Roll", OFFENSE, ANYONE, movers=2),
    _movement("Backdoor Cut", OFFENSE, OFF_BALL, extra_move=3),
    _movement("Motion", OFFENSE, OFF_BALL, full_move=False, movers=4, extra_move=1),
    _movement("Push the Pace", OFFENSE, HANDLER, extra_move=3),
    _movement("Rotate", DEFENSE, OFF_BALL, movers=3),
    _movement("Sprint Back", DEFENSE, OFF_BALL, movers=2, extra_move=2),
    #
    _skill("Layup", 1, SHOT, "drive", bonus=1, farthest=2),
    _skill("Dunk", 3, SHOT, "drive", bonus=4, farthest=1),
    _skill("Post Hook", 2, SHOT, "drive", bonus=3, farthest=3, needs_post=True, blind=True),
    _skill("Pull-Up Jumper", 2, SHOT, bonus=2, nearest=3, farthest=6),
    _skill("Spot-Up Three", 2, SHOT, bonus=1, nearest=7, farthest=9),
    _skill("Step-Back Three", 3, SHOT, bonus=1, nearest=7, farthest=8, extra_move=2, seconds=2),
    _skill("Bounce Pass", 1, PASS, bonus=11, farthest=6, sets_up=2),
    _skill("Outlet Pass", 2, PASS, bonus=9, farthest=16, sets_up=1),
    _skill("No-Look Pass", 3, PASS, bonus=9, farthest=9, blind=True, sets_up=3),
    _skill("Crossover", 2, DRIBBLE, bonus=5, burst=3, sets_up=2),
    _skill("Spin Move", 3, DRIBBLE, bonus=7, burst=4, sets_up=2),
    _skill("Drive the Lane", 1, DRIVE, bonus=5, farthest=8, burst=4, sets_up=1),
    _skill("Blow By", 3, DRIVE, bonus=6, farthest=10, burst=6, sets_up=2),
    #
    _reaction("Hand in the Face", 1, "contest", (SHOT,), bonus=3),
    _reaction("Block", 3, "contest", (SHOT,), farthest=1, bonus=6),
    _reaction("Help Defense", 2, "contest", (SHOT, DRIVE), bonus=2, extra_move=2),
    _reaction("Strip", 2, "steal", (DRIBBLE, DRIVE), farthest=1, bonus=5, steals=True),
    _reaction("Jump the Lane", 2, "steal", (PASS,), bonus=4, steals=True),
    #
    _highlight("Heat Check", OFFENSE, (SHOT,), 1, "on_fire", OFFENSE, "success"),
    _highlight("Floor General", OFFENSE, (PASS,), 3, "locked_in", OFFENSE, "success"),
    _highlight("Ankle Breaker", OFFENSE, (DRIBBLE, DRIVE), 3, "gassed", DEFENSE, "success"),
    _highlight("Stop and Pop", OFFENSE, (DRIBBLE, DRIVE), 4, becomes=SHOT),
    _highlight("Not in My House", DEFENSE, (SHOT, DRIVE), -3, "brick_wall", DEFENSE, "failure"),
    _highlight("In His Head", DEFENSE, (SHOT,), -2, "ice_cold", OFFENSE, "failure"),
    _highlight("Trash Talk", DEFENSE, SKILLS, -1, "distracted", OFFENSE, ""),
)
CARDS = {card.key: card for card in _CARDS}


def _scheme(name: str, side: str, pace: int, text: str, *places: tuple[int, int], post: int | None = None) -> Scheme:
    """A place is (half hexes out from the hoop, rows to the side). Defenders and a post have their backs to it."""
    spots: list[Pose] = []
    for number, (out, row) in enumerate(places):
        at = (along(HOOPS[0]) - out - row) // 2, row
        turned = side == DEFENSE or number == post
        spots.append((*at, (facing_towards(at, HOOPS[0]) + 3 * turned) % 6))
    return Scheme(_key(name), name, side, pace, tuple(spots), text)


_SCHEMES = (
    _scheme("Five Out", OFFENSE, 3, "Everyone beyond the arc, and the lane empty.",
            (20, 0), (11, -5), (11, 5), (1, -7), (1, 7)),
    _scheme("Horns", OFFENSE, 2, "Both bigs at the elbows, and shooters in the corners.",
            (20, 0), (1, -7), (1, 7), (10, -2), (10, 2)),
    _scheme("Low Post", OFFENSE, 1, "The center sets up on the block, with his back to the hoop.",
            (20, 2), (13, -5), (6, 6), (6, -4), (3, 3), post=4),
    _scheme("Run and Gun", OFFENSE, 4, "Spread high and wide, and quickest on the break.",
            (22, 0), (14, -6), (14, 6), (4, -6), (12, 2)),
    _scheme("Man to Man", DEFENSE, 3, "One at the top, two on the wings, two by the baseline.",
            (14, 0), (8, -4), (8, 4), (2, -4), (2, 2)),
    _scheme("Two-Three Zone", DEFENSE, 2, "Two up top and three across the lane.",
            (12, -2), (12, 2), (3, -3), (3, 3), (2, 0)),
    _scheme("Pack the Paint", DEFENSE, 1, "Gives up the three to own the rebounds.",
            (10, 0), (6, -2), (6, 2), (2, -2), (2, 2)),
    _scheme("Perimeter Press", DEFENSE, 4, "Meets the ball early, and is quickest to get back.",
            (18, 0), (10, -4), (10, 4), (1, -5), (3, 3)),
)  # fmt: skip
SCHEMES = {scheme.key: scheme for scheme in _SCHEMES}


def _book(schemes: str, **copies: int) -> Book:
    return Book(tuple(key for key, count in copies.items() for _ in range(count)), tuple(schemes.split()))


BOOKS = {
    "Balanced": _book(
        "five_out horns man_to_man two_three_zone",
        pick_and_roll=1, backdoor_cut=1, motion=1, push_the_pace=1, rotate=1, sprint_back=1,
        layup=2, dunk=1, pull_up_jumper=2, spot_up_three=2, bounce_pass=2, outlet_pass=1, crossover=1, drive_the_lane=1,
        hand_in_the_face=3, block=1, help_defense=2, strip=1, jump_the_lane=1,
        heat_check=1, floor_general=1, not_in_my_house=1, in_his_head=1,
    ),
    "Fast break": _book(
        "run_and_gun five_out man_to_man two_three_zone",
        pick_and_roll=1, backdoor_cut=1, push_the_pace=2, rotate=1,
        layup=2, dunk=1, pull_up_jumper=3, spot_up_three=1, outlet_pass=1, no_look_pass=1, spin_move=1,
        blow_by=1, hand_in_the_face=3, block=1, help_defense=2, strip=1, jump_the_lane=2,
        heat_check=1, ankle_breaker=1, stop_and_pop=1, not_in_my_house=1, in_his_head=1,
    ),
    "Inside out": _book(
        "low_post horns two_three_zone pack_the_paint",
        pick_and_roll=1, motion=1, rotate=1, sprint_back=2,
        layup=1, post_hook=2, pull_up_jumper=2, spot_up_three=2, step_back_three=1, bounce_pass=3, drive_the_lane=2,
        hand_in_the_face=2, block=1, help_defense=1, strip=1, jump_the_lane=1,
        heat_check=1, ankle_breaker=1, floor_general=1, not_in_my_house=1, in_his_head=2,
    ),
}  # fmt: skip
USUAL_BOOK = BOOKS["Balanced"]
