"""Every change to a team, and the check of one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import GM
from accounts.moderation import takedowns
from cards.hexhoops.store import action_cards, player_of, schemes
from cards.models import HexHoopsAction, HexHoopsScheme
from decks.editing import create_deck, editing
from decks.games import DeckGame, Parts
from decks.hexhoops.models import PlaybookCard, TeamScheme
from decks.models import Deck
from decks.plans import Plan, plan_of
from rules.errors import Refusal
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.players import Player, depth_chart
from rules.hexhoops.teams import PLAYBOOK_SIZE, Book, check_book
from rules.legends.formats import Format
from rules.problems import Problem

GAME = HEX_HOOPS.key


def find_roster(gm: GM, pk: str) -> Deck:
    """Any Team Mode deck that the GM can see."""
    deck = Deck.objects.visible_to(gm).filter(pk=pk).first() if re.fullmatch("[0-9]{1,10}", pk) else None
    if deck is None:
        raise Refusal("The roster must be a Team Mode deck that you can see, named by its id.")
    _roster_plan(deck, gm)
    return deck


def rosters_for(gm: GM, wanted: Deck | None = None) -> QuerySet[Deck]:
    """The Team Mode decks that a builder offers: the GM's own, the House's, and the one that was asked for."""
    usual = (Q(owner=gm) | Q(owner__kind=GM.Kind.HOUSE)) & ~Q(game=GAME)
    decks = Deck.objects.visible_to(gm).filter(usual | Q(pk=wanted.pk if wanted else 0), format=Format.TEAM)
    return decks.select_related("owner", "team").order_by("-owner_id", "name")


def book_from(copies: Mapping[str, int], scheme_keys: Iterable[str]) -> Book:
    return Book(tuple(Counter(copies).elements()), tuple(dict.fromkeys(scheme_keys)))


def book_of(team: Deck) -> Book:
    copies = dict(team.playbook.values_list("card__key", "copies"))
    return book_from(copies, team.schemes.values_list("scheme__key", flat=True))


def book_problems(book: Book) -> list[Problem]:
    return check_book(book, action_cards(), schemes())


def players_of(plan: Plan) -> list[Player]:
    """The starters first. A card that cannot be played has no profile."""
    return depth_chart([player_of(card) for card in plan.cards if not card.face.unplayable])


@transaction.atomic
def create_team(*, owner: GM, roster: Deck, book: Book, name: str = "", visibility: str = "private") -> Deck:
    """The team takes its own copy of the roster."""
    plan = replace(_roster_plan(roster, owner), name=name.strip() or f"{roster.name} (Hex Hoops)", notes="")
    action = f"Took the roster of “{roster}”."
    team = create_deck(owner=owner, plan=plan, visibility=visibility, action=action, game=GAME, parts=_as_parts(book))
    _pass_on_takedown(roster, team)
    return team


def update_team(
    *, team: Deck, book: Book | None = None, name: str = "", roster: Deck | None = None, version: int | None = None
) -> None:
    with editing(team, version) as edit:
        team.name = " ".join(name.split()) or team.name
        if roster:
            plan = _roster_plan(roster, team.owner)
            _pass_on_takedown(roster, team)
            edit.plan.team, edit.plan.year = plan.team, plan.year
            edit.plan.cards, edit.plan.star, edit.action = plan.cards, plan.star, f"Took the roster of “{roster}”."
        if book:
            _store(team, book)


def _pass_on_takedown(roster: Deck, team: Deck) -> None:
    if takedowns.takedown_of(roster) and not takedowns.takedown_of(team):
        if team.visibility != Deck.Visibility.PRIVATE:
            raise Refusal(f"Staff have unpublished {roster}, so it cannot be the roster of a shared team.")
        takedowns.pass_on(roster, team)


def _as_parts(book: Book) -> Parts:
    return {"Playbook": sorted(book.playbook), "Schemes": sorted(book.schemes)}


def _roster_plan(roster: Deck, gm: GM) -> Plan:
    if roster.format != Format.TEAM:
        raise Refusal(f"A roster is a Team Mode deck, and {roster} is {roster.get_format_display()}.")
    plan = plan_of(roster)
    if hidden := plan.sets_hidden_from(gm):
        raise Refusal(f"{roster} cannot be your roster, because {hidden[0]} is another GM's private set.")
    return plan


def _store(team: Deck, book: Book) -> None:
    if unknown := [problem.message for problem in book_problems(book) if problem.code.startswith("unknown_")]:
        raise Refusal(" ".join(unknown))
    copies, cards = Counter(book.playbook), HexHoopsAction.objects.in_bulk(field_name="key")
    if any(count > PLAYBOOK_SIZE for count in copies.values()):
        raise Refusal(f"A Playbook cannot be saved with more than {PLAYBOOK_SIZE} of one card.")
    team.playbook.all().delete()
    team.schemes.all().delete()
    PlaybookCard.objects.bulk_create(PlaybookCard(deck=team, card=cards[key], copies=copies[key]) for key in copies)
    brought = HexHoopsScheme.objects.filter(key__in=book.schemes)
    TeamScheme.objects.bulk_create(TeamScheme(deck=team, scheme=scheme) for scheme in brought)


DECK_GAME = DeckGame(
    label=HEX_HOOPS.name,
    page="hexhoops-team",
    problems=lambda team: book_problems(book_of(team)),
    parts=lambda team: _as_parts(book_of(team)),
    store=lambda team, parts: _store(team, Book(tuple(parts["Playbook"]), tuple(parts["Schemes"]))),
)
