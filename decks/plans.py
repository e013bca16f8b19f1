"""A deck as a value, whether it is stored or was just read from a list."""

from dataclasses import dataclass, field

from accounts.models import GM
from cards.models import Card, CardSet, Ruleset, TeamName
from cards.models.sets import Cards
from cards.rulesets.store import standard_ruleset
from cards.seasons import parse_season, season_name
from cards.teams import TeamDirectory
from decks.models import Deck, pool_name
from rules.errors import Refusal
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

    @property
    def pool_name(self) -> str:
        return pool_name(self.set, self.team, self.year)

    def pool(self, gm: GM | None) -> Cards:
        """The cards to build from."""
        if self.team is None:
            return Card.objects.filter(set=self.set).with_faces()
        of_the_year = Card.objects.visible_to(gm).filter(set__year=self.year or 0)
        return of_the_year.filter(face__teams__contains=f" {self.team.team_id} ").with_faces()


def plan_of(deck: Deck) -> Plan:
    cards = list(Card.objects.filter(slots__deck=deck).order_by("slots__id").with_faces())
    star = next((card for card in cards if card.pk == deck.star_id), None)
    return Plan(deck.name, Format(deck.format), deck.ruleset, deck.set, deck.team, deck.year, cards, star, deck)


def empty_plan(*, name: str, format: str, card_set: CardSet | None = None, team: str = "", season: str = "") -> Plan:
    try:
        plan = Plan(name, Format(format.lower().removesuffix(" mode")), standard_ruleset())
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
