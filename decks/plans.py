"""A deck as a value, whether it is stored or was just read from a list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from accounts.models import GM
from cards.faces import player_card
from cards.models import Card, CardSet, Ruleset, TeamName
from cards.models.sets import Cards
from cards.rulesets.store import standard_ruleset
from cards.seasons import parse_season, season_name
from cards.teams import TeamDirectory
from decks.models import Deck, Slot, pool_name
from rules.errors import Refusal
from rules.legends import state
from rules.legends.formats import Format


@dataclass
class Plan:
    name: str
    format: Format
    ruleset: Ruleset
    set: CardSet | None = None
    team: TeamName | None = None
    year: int | None = None
    cards: list[Card] = field(default_factory=list)
    star: Card | None = None
    stored: Deck | None = None
    notes: str = ""

    @property
    def pool_name(self) -> str:
        return pool_name(self.set, self.team, self.year)

    @property
    def season(self) -> str:
        return season_name(self.set.year if self.set else self.year or 0)

    def as_played(self) -> state.Deck:
        """A copy of its figures as they are now, for the rules of Legends."""
        return state.Deck(tuple(map(player_card, self.cards)), self.cards.index(self.star) if self.star else None)

    def sets_hidden_from(self, gm: GM | None) -> list[CardSet]:
        used = {card.set_id for card in self.cards} | ({self.set.pk} if self.set else set())
        return list(CardSet.objects.hidden_from(gm).filter(pk__in=used))

    def pool(self, gm: GM | None) -> Cards:
        """The cards to build from."""
        cards = Card.objects.visible_to(gm).with_faces()
        if self.team is None:
            return cards.filter(set=self.set)
        return cards.filter(face__year=self.year or 0, face__teams__contains=f" {self.team.team_id} ")


def plan_of(deck: Deck) -> Plan:
    return _plan(deck, list(Card.objects.filter(slots__deck=deck).order_by("slots__id").with_faces()))


def plans_of(decks: Sequence[Deck]) -> list[Plan]:
    """For many decks at once, reading each card once."""
    slots = list(Slot.objects.filter(deck__in=decks).values_list("deck", "card"))
    cards, held = Card.objects.with_faces().in_bulk({card for _, card in slots}), defaultdict(list)
    for deck_id, card in slots:
        held[deck_id].append(cards[card])
    return [_plan(deck, held[deck.pk]) for deck in decks]


def _plan(deck: Deck, cards: list[Card]) -> Plan:
    star = next((card for card in cards if card.pk == deck.star_id), None)
    pool = deck.set, deck.team, deck.year
    return Plan(deck.name, Format(deck.format), deck.ruleset, *pool, cards, star, deck, deck.notes)


def empty_plan(
    *,
    name: str,
    format: str,
    card_set: CardSet | None = None,
    team: str = "",
    season: str = "",
    ruleset: Ruleset | None = None,
) -> Plan:
    try:
        plan = Plan(name, Format(format.lower().removesuffix(" mode")), ruleset or standard_ruleset())
    except ValueError:
        raise Refusal(f"“{format}” is not a format. The formats are set, tier and team.") from None
    if plan.format is not Format.TEAM:
        if card_set is None:
            raise Refusal(f"A {plan.format.label} deck needs a set.")
        plan.set = card_set
        return plan
    if not (team and season):
        raise Refusal("A Team Mode deck needs a team and a year.")
    teams, plan.year = TeamDirectory(), parse_season(season)
    found = teams.find(team, plan.year)
    if found is None:
        raise Refusal(f"No team is known as “{team}”.")
    plan.team = teams.in_season(found.team_id, plan.year)
    if plan.team is None or plan.team.years_from(plan.year):
        raise Refusal(f"The {found} did not play in {season_name(plan.year)}.")
    return plan
