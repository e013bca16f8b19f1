"""What each term of a query asks of a card's face."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from django.db.models import F, OrderBy, Q, QuerySet

from accounts.models import GM
from cards.models import CardFace, CardSet, SearchTeams, TeamName
from cards.models.base import AVERAGES, CAREER
from cards.names import name_key, number_order
from cards.search import spelling
from cards.search.spelling import did_you_mean
from cards.search.syntax import All, BadQuery, Either, Node, Not, Term
from cards.seasons import parse_season
from rules.errors import Refusal
from rules.figures import SCALE
from rules.legends.ruleset import Tier

COUNTS = {"games": "games", "g": "games"} | {field: field for field in CAREER.values()}
FIGURES = (
    {field: field for field in AVERAGES.values()}
    | {stat.value: field for stat, field in AVERAGES.items()}
    | {"ft": "ft_pct", "ft%": "ft_pct", "ft_pct": "ft_pct", "tier_ppg": "tier_ppg"}
    | COUNTS
)
TIER_ELIGIBLE = Q(tier_bar="", unplayable="")
KINDS = {
    "rookie": Q(rookie=True),
    "playable": Q(unplayable=""),
    "eligible": TIER_ELIGIBLE,
    "provisional": Q(provisional=True),
    "custom": Q(own_figures=True),
}
SET_ORDER = (F("year").desc(), F("set_id").asc(), F("order").asc(), F("card_id").asc())

_OTHER_WORDS = {"pts": "ppg", "ast": "apg", "reb": "rpg", "trb": "rpg", "stl": "spg", "blk": "bpg", "order": "sort"}
_LOOKUPS = {":": "exact", "=": "exact", "!=": "exact", "<": "lt", "<=": "lte", ">": "gt", ">=": "gte"}
_NUMBER = re.compile(r"([0-9]{1,7}([.,][0-9]{0,3})?|[.,][0-9]{1,3})%?")
_EVERY_CARD = Q(pk__isnull=False)


def of_team(key: str) -> Q:
    return Q(teams__in=SearchTeams.objects.filter(key__contains=f" {key} "))


class Spelling(Enum):
    EXACT = auto()
    EXACT_FIRST = auto()  # each side of an "or" is forgiven if it finds nothing
    ROUGH = auto()


class Meaning:
    """A query as one GM means it, under one tier table, among the faces within reach."""

    def __init__(self, gm: GM | None, tiers: Sequence[Tier], reach: QuerySet[CardFace], *, copies: bool) -> None:
        self._gm, self._tiers, self._reach, self._copies = gm, tiers, reach, copies
        self._names_read = 0
        self.forgiven = False
        self._labels: dict[str, Callable[[str], Q]] = {
            "set": self._set,
            "team": self._team,
            "tier": self._tier,
            "number": lambda number: Q(order=number_order(number.removeprefix("#"))),
            "is": self._kind,
        }

    def of(self, node: Node) -> Q:
        """If its names find nothing as they are spelled, they are read forgivingly."""
        before, exact = self._names_read, self._read(node, Spelling.EXACT_FIRST)
        if self._names_read == before or self._reach.filter(exact).exists():
            return exact
        rough = self._read(node, Spelling.ROUGH)
        self.forgiven = self.forgiven or self._reach.filter(rough).exists()
        return rough

    def _read(self, node: Node, how: Spelling) -> Q:
        match node:
            case All(parts):
                return Q(*(self._read(part, how) for part in parts))
            case Either(parts) if how is Spelling.EXACT_FIRST and len(parts) > 1:
                return Q(*map(self.of, parts), _connector=Q.OR)
            case Either(parts):
                return Q(*(self._read(part, how) for part in parts), _connector=Q.OR)
            case Not(part):
                # Forgiving a name that is left out would leave out more.
                return ~self._read(part, Spelling.EXACT)
        try:
            wanted = self._term(node, how is Spelling.ROUGH)
        except Refusal as refusal:
            raise BadQuery(str(refusal), node.span) from None
        return ~wanted if node.operator == "!=" else wanted

    def _term(self, term: Term, forgiving: bool) -> Q:
        if term.key in FIGURES:
            return Q((f"{FIGURES[term.key]}__{_LOOKUPS[term.operator]}", _figure(term)))
        if term.key == "year":
            year = int(term.value) if re.fullmatch("[0-9]{4}", term.value) else parse_season(term.value)
            return Q((f"year__{_LOOKUPS[term.operator]}", year))
        if term.key not in (*self._labels, "name", ""):
            known = [*FIGURES, *self._labels, "name", "year", "sort"]
            meant = _OTHER_WORDS.get(term.key, term.key)
            raise Refusal(f"“{term.key}” is not something to search by.{did_you_mean(meant, known)}")
        if _LOOKUPS[term.operator] != "exact":
            raise Refusal(f"“{term.key}” is not a figure. Write it with a colon, as in {term.key}:{term.value}.")
        if term.key in self._labels:
            return self._labels[term.key](term.value)
        if not spelling.letters(term.value):
            return _EVERY_CARD
        self._names_read += 1
        if forgiving and term.operator != "!=":
            return spelling.named_roughly(term.value, self._vocabulary)
        return spelling.named(term.value)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return spelling.vocabulary()

    @cached_property
    def _sets(self) -> list[tuple[int, str, str]]:
        return list(CardSet.objects.visible_to(self._gm).values_list("pk", "key", "name"))

    @cached_property
    def _teams(self) -> list[TeamName]:
        return list(TeamName.objects.all())

    def _set(self, text: str) -> Q:
        wanted = name_key(text)
        found = [pk for pk, key, _ in self._sets if key == wanted]
        found = found or [pk for pk, key, _ in self._sets if all(f" {word}" in f" {key}" for word in wanted.split())]
        if not found:
            raise Refusal(f"No set is called “{text}”.{did_you_mean(text, (name for _, _, name in self._sets))}")
        return Q(set__in=found)

    def _team(self, text: str) -> Q:
        """A franchise's key means all its years; any other name, the years in which it went by it."""
        code, words = text.upper(), f" {name_key(text)}".replace(" la ", " los angeles ")
        if any(team.team_id == code for team in self._teams):
            return of_team(code)
        found = [team for team in self._teams if code in team.abbreviations.split()]
        found = found or [team for team in self._teams if words in f" {name_key(team.name)}"]
        if not found:
            raise Refusal(f"No team is known as “{text}”.{did_you_mean(text, (team.name for team in self._teams))}")
        eras = (of_team(team.team_id) & Q(year__range=(team.first_year, team.last_year or 9999)) for team in found)
        return Q(*eras, _connector=Q.OR)

    def _tier(self, name: str) -> Q:
        below = Q()
        for tier in self._tiers:
            floor = Decimal(tier.floor) / SCALE
            if tier.name.lower() == name.lower():
                return TIER_ELIGIBLE & below & Q(tier_ppg__gte=floor)
            below = Q(tier_ppg__lt=floor)
        raise Refusal(f"There is no Tier {name}. The tiers are {', '.join(tier.name for tier in self._tiers)}.")

    def _kind(self, kind: str) -> Q:
        if kind.lower() == "owned":
            if self._gm is None:
                raise Refusal("Sign in to search your collection.")
            return owned_by(self._gm, copies=self._copies)
        if kind.lower() not in KINDS:
            raise Refusal(f"“is:” takes one of owned, {', '.join(KINDS)}.")
        return KINDS[kind.lower()]


def owned_by(gm: GM, *, copies: bool = False) -> Q:
    """`copies` count only within one set, where none is found beside its original."""
    owned = gm.owned_cards.values("card")
    return Q(card__in=owned) | Q(card__copy_of__in=owned) if copies else Q(card__in=owned)


def _figure(term: Term) -> Decimal | F:
    if term.value.lower() in FIGURES:
        return F(FIGURES[term.value.lower()])
    if term.key in COUNTS:
        if not re.fullmatch("[0-9]{1,7}|[0-9]{1,3},[0-9]{3}", term.value):
            raise Refusal(f"“{term.value}” is not a whole number.")
        return Decimal(term.value.replace(",", ""))
    if not _NUMBER.fullmatch(term.value):
        raise Refusal(f"“{term.value}” is not a number. Write it like {term.key}>=1.5.")
    value = Decimal(term.value.removesuffix("%").replace(",", "."))
    return value / 100 if FIGURES[term.key] == "ft_pct" and (value > 1 or "%" in term.value) else value


def ordering(sort: Term) -> tuple[OrderBy, ...]:
    """Figures and years run from the highest, and the rest from the first, unless -asc or -desc says otherwise."""
    key, _, direction = sort.value.lower().partition("-")
    rising = {"name": ["search_key"], "number": ["order"], "set": ["set__key", "order"]}
    falling = {"year": ["year"], "tier": ["tier_ppg"]} | {name: [field] for name, field in FIGURES.items()}
    fields = (rising | falling).get(key)
    if fields is None or direction not in ("", "asc", "desc"):
        message = "Sort by name, set, number, year, tier or a figure, as in sort:ppg or sort:ppg-asc."
        raise BadQuery(message, sort.span)
    nulls_last = key not in (*rising, "year") or None
    if direction == "desc" or (key in falling and not direction):
        return tuple(F(field).desc(nulls_last=nulls_last) for field in fields)
    return tuple(F(field).asc(nulls_last=nulls_last) for field in fields)
