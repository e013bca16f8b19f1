"""The names that stayed doubtful, and a person's answers about them."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q

from accounts.models import GM
from cards import catalogue
from cards.models import Alias, Card, ExternalId, HeldLine, NameChoice, Player, SeasonLine
from cards.names import name_key
from cards.seasons import season_name
from cards.sheets.linking.cards import candidates_for
from cards.sheets.linking.people import Known, People
from cards.sheets.linking.spelling import is_damaged, stem
from cards.sheets.meaning.sheet import Figures
from cards.sheets.meaning.stints import joined_teams
from cards.sheets.storing.bulk import hold_off_imports
from cards.sheets.storing.lines import standing
from cards.sheets.storing.publishing import replace_fields
from cards.sheets.storing.settling import row_of, settle
from rules.errors import Refusal

NEW_PERSON, NOBODY = "new", "nobody"


def answer_of(text: str, words: tuple[str, ...] = (NEW_PERSON, NOBODY)) -> int | str:
    if text in words:
        return text
    if not (text.isdecimal() and len(text) < 18):
        raise Refusal(f"Give a player's id, or {' or '.join(words)}.")
    return int(text)


@dataclass
class Case:
    """One card; or one name's held lines, where they have the same candidates and could be one career."""

    owner: int | None
    name: str
    card: Card | None = None
    lines: list[HeldLine] = field(default_factory=list)
    candidates: list[Known] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"card-{self.card.pk}" if self.card else f"line-{self.lines[0].pk}"

    @property
    def where(self) -> str:
        if card := self.card:
            return " · ".join(filter(None, [f"{card.set} #{card.number}".removesuffix(" #"), str(card.team or "")]))
        return "; ".join(map(_describe, self.lines[:4])) + ("; …" if len(self.lines) > 4 else "")

    @property
    def keys(self) -> list[tuple[str, int, str]]:
        if card := self.card:
            return [(name_key(card.name), card.set.year, card.team.team_id if card.team else "")]
        return [(name_key(line.name), line.year, line.teams) for line in self.lines]


def _describe(line: HeldLine) -> str:
    figures = [f"{line.games} G" if line.games else "", "" if line.ppg is None else f"{line.ppg} PPG"]
    return " ".join(filter(None, [season_name(line.year, line.league), line.teams, *figures]))


def open_cases(gm: GM) -> list[Case]:
    """A GM's own, and for staff the shared catalogue's too."""
    theirs = Q(owner=gm) | Q(owner=None) if gm.is_staff else Q(owner=gm)
    careers: dict[tuple[object, ...], list[Case]] = defaultdict(list)
    for line in HeldLine.objects.filter(theirs):
        alike = careers[line.owner_id, line.name, line.born, line.external_id, line.league, *line.candidates]
        # With two candidates, each season may be either man's.
        if not alike or len(line.candidates) > 1 or alike[-1].lines[-1].year == line.year:
            alike.append(Case(line.owner_id, line.name))
        alike[-1].lines.append(line)
    dismissed = set(NameChoice.objects.filter(theirs, player=None).values_list("owner", "key", "year", "teams"))
    unlinked = Card.objects.filter(player=None, set__in=catalogue.sets_served_by(None).filter(theirs))
    cards = (
        Case(card.set.owner_id, card.name, card) for card in unlinked.select_related("set", "team").order_by("-id")
    )
    waiting = [case for case in cards if (case.owner, *case.keys[0]) not in dismissed]
    return [case for alike in careers.values() for case in alike] + waiting


def with_candidates(cases: list[Case]) -> list[Case]:
    everyone = {owner: People(owner) for owner in {case.owner for case in cases}}
    for case in cases:
        people = everyone[case.owner]
        if case.card:
            case.candidates = candidates_for(row_of(case.card), people)
        else:
            case.candidates = [people.on_record[pk] for pk in case.lines[0].candidates if pk in people.on_record]
    return cases


def find_case(gm: GM, case_id: str) -> Case | None:
    return next((case for case in open_cases(gm) if case.id == case_id), None)


def decide(*, gm: GM, case_id: str, answer: int | str) -> Player | None:
    """Links the case, and remembers the answer for later imports."""
    with transaction.atomic():
        hold_off_imports()
        if (case := find_case(gm, case_id)) is None:
            raise Refusal("That name has been settled already.")
        player = _player_for(case, answer)
        for key, year, teams in case.keys:
            NameChoice.objects.update_or_create(
                key=key, year=year, teams=teams, owner_id=case.owner, defaults={"player": player}
            )
        if player and stem(name_key(case.name)) != stem(name_key(player.name)) and not is_damaged(case.name):
            Alias.objects.get_or_create(player=player, name=case.name, owner_id=case.owner)
        if case.card:
            Card.objects.filter(pk=case.card.pk).update(player=player)
            catalogue.refresh([case.card.set])
        for line in case.lines:
            if player:
                _release(line, player)
            line.delete()
    sets = catalogue.sets_served_by(case.owner)
    concerned = Q(cards__player__in=[pk for line in case.lines for pk in line.candidates])
    concerned |= Q(cards__player=None, cards__name=case.name) & ~Q(pk=case.card.set_id if case.card else 0)
    settle(sets.filter(concerned | Q(cards__player=player) if case.lines and player else concerned).distinct())
    return player


def _player_for(case: Case, answer: int | str) -> Player | None:
    if answer == NOBODY:
        return None
    if answer == NEW_PERSON:
        first = case.lines[0] if case.lines else None
        details = {"born": first.born, "source_id": first.source_id} if first else {}
        return Player.objects.create(name=case.name, owner_id=case.owner, **details)
    if player := Player.objects.serving(case.owner).filter(pk=answer).first():
        return player
    raise Refusal("There is no such player on record.")


def _release(held: HeldLine, player: Player) -> None:
    mark = {"player": player, "owner_id": held.owner_id}
    figures = Figures._make(getattr(held, name) for name in Figures._fields)
    fresh = {"teams": held.teams, "source_id": held.source_id, **figures._asdict()}
    line, made = SeasonLine.objects.get_or_create(**mark, year=held.year, league=held.league, defaults=fresh)
    if not made:
        best = standing(Figures._make(getattr(line, name) for name in Figures._fields), figures)
        changes = {"teams": joined_teams(line.teams, held.teams), **best._asdict()}
        if held.source:
            replace_fields(line, changes, held.source)
        else:
            SeasonLine.objects.filter(pk=line.pk).update(**changes)
    if held.external_id:
        found = {"scheme": held.scheme, "value": held.external_id, "owner_id": held.owner_id}
        ExternalId.objects.get_or_create(**found, defaults={"player": player, "source_id": held.source_id})
