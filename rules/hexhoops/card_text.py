"""An Action card's text, written from its numbers so that the two cannot disagree."""

from collections.abc import Iterator

from rules.hexhoops.cards import (
    ANYONE,
    DEFENSE,
    HANDLER,
    HIGHLIGHT,
    MOVEMENT,
    OFFENSE,
    PASS,
    REACTION,
    SHIFT,
    SHIFT_HEXES,
    SKILL,
    SKILLS,
    Card,
)
from rules.hexhoops.players import STATUSES


def card_text(card: Card) -> str:
    write = {MOVEMENT: _movement, SKILL: _skill, REACTION: _reaction, HIGHLIGHT: _highlight}[card.type]
    return " ".join(write(card))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _kinds(card: Card) -> str:
    return "any Skill" if card.skills == SKILLS else f"a {' or '.join(skill.title() for skill in card.skills)}"


def _rolls(card: Card) -> str:
    return f"Roll {card.stat.title()}{f' {signed(card.bonus)}' if card.bonus else ''}"


def _movement(card: Card) -> Iterator[str]:
    if card.who == SHIFT:
        yield f"Every defender slides up to {SHIFT_HEXES} hexes, all one way."
        return
    move = f"a {'Full Move' if card.full_move else 'Half-Move'}{f' +{card.extra_move}' if card.extra_move else ''}"
    players = "One player" if card.movers == 1 else f"Up to {card.movers} players"
    if card.who == HANDLER:
        players = "The ball handler"
    elif card.who == ANYONE:
        players += ", with or without the ball,"
    elif card.side != DEFENSE:
        players += " without the ball"
    yield f"{players} {'makes' if card.movers == 1 else 'each make'} {move}."


def _skill(card: Card) -> Iterator[str]:
    if card.needs_post:
        yield "Only while Posting Up."
    span = f"within {card.farthest}" if card.nearest == 1 else f"{card.nearest} to {card.farthest}"
    where = f"{span} {'hex' if card.farthest == 1 else 'hexes'} {'of' if card.nearest == 1 else 'from'}"
    if card.skill == PASS:
        yield f"{_rolls(card)} to a teammate within {card.farthest} hexes{', seen or not' if card.blind else ''}."
    elif card.farthest:
        yield f"{_rolls(card)}, {where} the hoop."
    else:
        yield f"{_rolls(card)}."
    if card.burst:
        yield f"Beat your man and spend {card.burst} more Move."
    if card.extra_move:
        yield f"Half-Move +{card.extra_move}."
    if card.sets_up:
        yield f"A Shot next second has +{card.sets_up}."
    if card.seconds > 1:
        yield f"Takes {card.seconds} seconds."


def _reaction(card: Card) -> Iterator[str]:
    yield f"{_rolls(card)} against {_kinds(card)}{', from the next hex' if card.farthest == 1 else ''}."
    if card.extra_move:
        yield f"Half-Move +{card.extra_move}."
    if card.steals:
        yield "If his attempt fails, take the ball."


def _highlight(card: Card) -> Iterator[str]:
    whose = "On" if card.side == OFFENSE else "Against"
    change = f"it becomes a Fundamental {card.becomes.title()} at" if card.becomes else "the attempt has"
    yield f"{whose} {_kinds(card)}: {change} {signed(card.bonus)}."
    if card.status:
        who = "the ball handler" if card.status_for == OFFENSE else "his defender"
        when = {"success": "If it succeeds, ", "failure": "If it fails, ", "": "Afterwards "}[card.status_on]
        yield f"{when}{who} is {STATUSES[card.status].name}."
