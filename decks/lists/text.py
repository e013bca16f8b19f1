"""A deck list as people type it."""

import re
from collections import Counter
from dataclasses import replace

from cards.models import Card, CardSet
from cards.names import name_key
from decks.lists.drafts import Draft, Line, headings_of, unpinned
from decks.plans import Plan
from rules.errors import Refusal

LONGEST_LINE = 400

SYNONYMS = {"deck": "name", "deck name": "name", "mode": "format", "season": "year", "ruleset": "rules"}
SYNONYMS |= {"star player": "star", "notes": "note"}
_HEADING = re.compile(rf"({'|'.join([*SYNONYMS, 'name|format|set|team|year|star|rules|note'])})\s*[:=：](.*)", re.I)
# Comments, rules drawn across the page, and the titles of sections.
_DECORATION = re.compile(r"//.*|#+ [^\d]*|\W+|(tier \S+|cards|players|starters|bench|deck)( ?\(\d+\))?:?", re.I)
_BULLET = re.compile(r"(?:[-*•·–—>] ?|1x |(?P<hint>[0-9]{1,4})(?:[.):,]|(?= )|$) ?(?:[-–—] )?)", re.I)
_NUMBER = re.compile(r"(?:# ?|\bno\.? ?(?=[0-9]))([^\s,:)]+)", re.I)
_STAR = re.compile(r"[★⭐☆]\ufe0f?|\(star\)", re.I)
_ASIDE = re.compile(r"\([^()]*\)| x ?1$| RC$")


def parse_text(text: str) -> Draft:
    draft, notes = Draft(), []
    for place, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        heading = _HEADING.fullmatch(raw.strip())
        key = heading and SYNONYMS.get(heading[1].lower(), heading[1].lower())
        if heading and key == "note":
            notes.append(heading[2].strip())
        elif len(line) > LONGEST_LINE:
            raise Refusal(f"Line {place} is over {LONGEST_LINE} characters long. Give one card a line.")
        elif heading and key == "star":
            if value := " ".join(heading[2].split()):
                if draft.star and draft.star.text != value:
                    raise Refusal(f"Line {place}: the list has given its star already, as “{draft.star.text}”.")
                draft.star = parse_line(place, value)
        elif heading and key:
            value = " ".join(heading[2].split())
            if draft.headings.setdefault(key, value) != value:
                raise Refusal(f"Line {place}: the list has given its {key} already, as “{draft.headings[key]}”.")
        elif line and not _DECORATION.fullmatch(line):
            draft.lines.append(parse_line(place, line))
    draft.notes = "\n".join(notes)
    return draft


def parse_line(place: int, text: str) -> Line:
    rest, stars = _STAR.subn("", text)
    rest, pin = unpinned(rest.strip())
    line = Line(place, text, pin=pin, star=stars > 0)
    if rest.endswith("]") and "[" in rest:
        rest, _, set_name = rest[:-1].partition("[")
        line = replace(line, set=set_name.strip())
    if bullet := _BULLET.match(rest):
        rest, line = rest[bullet.end() :], replace(line, hint=bullet["hint"] or "")
    if number := _NUMBER.search(rest):
        rest, line = rest.replace(number[0], "", 1), replace(line, number=number[1].rstrip("."))
    name = _ASIDE.sub("", rest.strip()).strip(" ,:;-–—")
    return replace(line, name=name, number=line.number or ("" if name else line.hint))


def write_list(plan: Plan) -> str:
    twins = _twins(plan)

    def written(card: Card) -> str:
        set_name = "" if card.set == plan.set else card.set.name
        text = f"{card} [{set_name}]" if set_name else str(card)
        draft = parse_text(text) if len(text) <= LONGEST_LINE else Draft()
        exact = [(line.number, line.name, line.set) for line in draft.lines] == [(card.number, card.name, set_name)]
        if exact and card.pk not in twins and not draft.lines[0].star:
            return text
        # The bullet keeps an odd name from being read as a heading or a comment.
        return f"{'' if exact else '- '}{_pinned(card)}"

    top = [f"{heading.title()}: {value}" for heading, value in headings_of(plan).items() if value]
    if plan.star:
        alone = [name_key(card.name) for card in plan.cards].count(name_key(plan.star.name)) == 1
        plain = alone and parse_line(0, plan.star.name).name == plan.star.name
        top.append(f"Star: {plan.star.name if plain else _pinned(plan.star)}")
    top += [f"Note: {line}".strip() for line in plan.notes.splitlines()]
    return "\n".join([*top, "", *map(written, plan.cards), ""])


def _pinned(card: Card) -> str:
    return f"{card} [{card.set}] {{{card.pk}}}"


def _twins(plan: Plan) -> set[int]:
    """The cards that a name, a number and a set's name do not tell from some other card."""
    keys = Counter(CardSet.objects.filter(key__in={card.set.key for card in plan.cards}).values_list("key", flat=True))
    twins = {card.pk for card in plan.cards if card.set != plan.set and keys[card.set.key] > 1}
    unnumbered = [card for card in plan.cards if not card.number]
    neighbours = Card.objects.filter(set__in={card.set_id for card in unnumbered}).values_list("set", "name")
    names = Counter((set_id, name_key(name)) for set_id, name in neighbours)
    return twins | {card.pk for card in unnumbered if names[card.set_id, name_key(card.name)] > 1}
