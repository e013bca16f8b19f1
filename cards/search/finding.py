"""Running a query."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django.db.models import F, OrderBy, Q, QuerySet

from accounts.models import GM
from cards.models import Card, CardFace, CardSet
from cards.rulesets.store import standard_tiers
from cards.search.filters import id_in
from cards.search.syntax import All, Term, parse
from cards.search.terms import SET_ORDER, Meaning, ordering, owned_by
from rules.legends.ruleset import Tier

IN_SET_ORDER = ("-face__year", "face__set_id", "face__order", "id")


class Search:
    """The cards that match, as a sequence that a paginator can count and slice. Raises `BadQuery`.

    `within` narrows it, as a condition on faces. `order` applies where the query has no `sort:` of its own.
    `copies` counts a copy of an owned card as owned, for a search of one set.
    """

    def __init__(
        self,
        text: str,
        gm: GM | None,
        *,
        within: Q | None = None,
        also: Sequence[Term] = (),
        order: Sequence[OrderBy] = (),
        tiers: Sequence[Tier] | None = None,
        copies: bool = False,
    ) -> None:
        self._gm, self.tiers = gm, standard_tiers() if tiers is None else tiers
        query = parse(text)
        sorts = [*query.sorts, *(term for term in also if term.key == "sort")]
        tree = All((query.tree, *(term for term in also if term.key != "sort")))
        self._order = [*([by for sort in sorts for by in ordering(sort)] or order), *SET_ORDER]
        reach = CardFace.objects.exclude(set__in=CardSet.objects.hidden_from(gm)).filter(within or Q())
        meaning = Meaning(gm, self.tiers, reach, copies=copies)
        self.faces = reach.filter(meaning.of(tree))
        self.forgiven = meaning.forgiven

    @cached_property
    def _count(self) -> int:
        return self.faces.count()

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, part: slice) -> list[Card]:
        # Ids first: sorting bare ids is far cheaper than sorting whole cards with their sets and teams.
        ids = list(self.faces.order_by(*self._order).values_list("pk", flat=True)[part])
        cards = Card.objects.with_faces().with_ownership(self._gm).in_bulk(ids)
        return [cards[pk] for pk in ids if pk in cards]

    def cards(self) -> QuerySet[Card]:
        """Every match, in order."""
        order = [
            OrderBy(F(f"face__{by.expression.name}"), by.descending, nulls_last=by.nulls_last)  # type: ignore[union-attr]
            for by in self._order
        ]
        return Card.objects.filter(pk__in=self.faces.values("pk")).with_faces().order_by(*order)


def search_from(parameters: Mapping[str, Any], gm: GM | None, *, within: Q | None = None, **options: Any) -> Search:
    """The search in a URL: `q`, narrowed by any of `set` and `player` (ids), `team`, `tier`, `owned` and `sort`."""
    ids = {"set": "set", "player": "card__player"}
    narrowed = Q(*((field, id_in(parameters[name])) for name, field in ids.items() if parameters.get(name)))
    options.setdefault("copies", bool(parameters.get("set")))
    if gm and parameters.get("owned") == "true":
        narrowed &= owned_by(gm, copies=options["copies"])
    also = [Term(key, ":", parameters[key][:60], (0, 0)) for key in ("team", "tier", "sort") if parameters.get(key)]
    return Search(parameters.get("q", ""), gm, within=narrowed & (within or Q()), also=also, **options)
