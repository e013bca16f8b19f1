"""Whom a card shows."""

from cards.names import name_key
from cards.sheets.linking.people import (
    LONGEST_ABSENCE,
    LONGEST_CAREER,
    Doubt,
    Known,
    People,
    narrowed,
    own_before_shared,
)
from cards.sheets.linking.spelling import is_damaged, suffix
from cards.sheets.meaning.sheet import CardRow

# A draftee may be on a card this long before his first game.
YEARS_BEFORE_A_DEBUT = 2
SEASONS_OF_A_LEGEND = 5


def link_card(card: CardRow, people: People, *, may_add: bool) -> Known:
    """Raises Doubt. With `may_add`, a name that is like nobody's becomes a new player."""
    person, team = card.person, card.team.team_id if card.team else ""
    known = people.identified(person) or people.choices.get((name_key(person.name), card.year, team))
    known = known or _by_name(card, team, people)
    if known is None:
        alike = [] if person.external_id else people.lookalikes(person, card.league)
        alike = [one for one in alike if one.span_with(card.year) <= LONGEST_CAREER or not may_add]
        if alike or not may_add:
            raise Doubt(person.name, alike)
        known = people.add(person)
    people.learn(known, person)
    return known


def candidates_for(card: CardRow, people: People) -> list[Known]:
    """For a person to choose from, the likeliest first."""
    found = people.namesakes(card.person, card.league) + people.variants(card.person, card.league)
    alike = people.lookalikes(card.person, card.league, cutoff=72)
    found += [known for known in alike if known.years_from(card.year) <= 5]
    return list(dict.fromkeys(found))[:6]


def _by_name(card: CardRow, team: str, people: People) -> Known | None:
    key, year = name_key(card.person.name), card.year

    def born_yet(candidates: list[Known]) -> list[Known]:
        # A first season on record is a debut only if the seasons before it are on record too.
        reach = YEARS_BEFORE_A_DEBUT if year + 1 in whole else LONGEST_ABSENCE
        return [known for known in candidates if min(known.seasons, default=0) <= year + reach]

    def is_active(known: Known) -> bool:
        return known.years_from(year) <= 1

    whole = people.whole_seasons.get(card.league, frozenset())
    namesakes = born_yet(people.namesakes(card.person, card.league))
    exact = [known for known in namesakes if key in known.names or is_damaged(card.person.name)]
    likely = [known for known in exact if is_active(known)]
    if not likely:
        variants = [known for known in people.variants(card.person, card.league) if known.seasons and is_active(known)]
        if team:
            variants = [known for known in variants if known.played_for(team) or not _has_team(known, year)]
        others = [known for known in namesakes if not is_active(known) and _fits_from_afar(known, card, known in exact)]
        likely = list(dict.fromkeys([*filter(is_active, namesakes), *variants, *others]))
    likely = narrowed(
        likely,
        lambda known: known.played_for(team, year, 1),
        lambda known: known.played_for(team),
        lambda known: suffix(key) or min(known.seasons, default=0) <= year + 1,
    )
    if not (likely := own_before_shared(likely)):
        return None
    if len(likely) > 1 or not (is_active(likely[0]) or _is_sure_from_afar(likely[0], card, team, year in whole)):
        raise Doubt(card.person.name, likely)
    return likely[0]


def _has_team(known: Known, year: int) -> bool:
    return year in known.seasons and bool(known.seasons[year].teams)


def _fits_from_afar(known: Known, card: CardRow, exact: bool) -> bool:
    retired = max(known.seasons) < card.year
    if retired and card.fields.get("rookie"):
        return False
    # A Jr. is never the long-retired man whose name lacks it.
    return exact or not retired or known.years_from(card.year) <= 3 or suffix(name_key(card.person.name)) in ("", "sr")


def _is_sure_from_afar(known: Known, card: CardRow, team: str, year_is_whole: bool) -> bool:
    """Of a man with no season near the print year: a legend, a draftee, or someone whose seasons are not loaded."""
    gap = known.years_from(card.year)
    if year_is_whole:
        legend = known.played_for(team) if team else len(known.seasons) >= SEASONS_OF_A_LEGEND
        return gap <= 3 or legend
    return gap <= LONGEST_ABSENCE - 2 or (known.played_for(team) and known.span_with(card.year) <= LONGEST_CAREER - 3)
