"""After any change to the catalogue: works out the faces again, and tells the apps above."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from accounts.models import GM
from accounts.moderation import takedowns
from cards.careers import Career, careers_of
from cards.faces import resolve
from cards.models import Card, CardFace, CardSet, Player, SeasonLine
from cards.names import name_key
from cards.teams import TeamDirectory
from cards.turns import in_turn
from rules.errors import Refusal

_FACE_FIELDS = [field for field in CardFace._meta.fields if not field.primary_key]


@dataclass(frozen=True)
class Change:
    sets: frozenset[int] = frozenset()
    rulesets: frozenset[int] = frozenset()


LISTENERS: list[Callable[[Change], None]] = []


@in_turn()
def announce(change: Change) -> None:
    for listener in LISTENERS:
        listener(change)


@in_turn()
def refresh(sets: Iterable[CardSet]) -> None:
    # Read again, since a set may have changed while this waited for its turn.
    teams, sets = TeamDirectory(), list(CardSet.objects.filter(pk__in=[card_set.pk for card_set in sets]))
    for card_set in sets:
        _refresh_faces(card_set, teams)
    announce(Change(sets=frozenset(card_set.pk for card_set in sets)))


def sets_served_by(owner: GM | int | None) -> QuerySet[CardSet]:
    """The sets that read this owner's players and lines: every set, for the shared ones."""
    return CardSet.objects.all() if owner is None else CardSet.objects.filter(owner=owner)


def sets_reading(player: Player, owner: int | None) -> QuerySet[CardSet]:
    """The sets that a change to this owner's record of one player can affect."""
    words = {word for name in (player, *player.aliases.all()) for word in name_key(name.name).split() if word[1:]}
    alike = Q(*(Q(face__search_key__contains=word) for word in words), _connector=Q.OR)
    his_or_unlinked = Card.objects.filter(Q(player=player) | Q(alike, player=None))
    # A partial set's supply is the league's in its print year. Any line of his may settle whether he was a rookie then.
    in_supply = Q(complete=False, year__in=SeasonLine.objects.filter(player=player).values("year"))
    return sets_served_by(owner).filter(Q(pk__in=his_or_unlinked.values("set")) | in_supply)


def _refresh_faces(card_set: CardSet, teams: TeamDirectory) -> None:
    cards = list(card_set.cards.select_related("player", "team"))
    careers = careers_of({card.player_id for card in cards if card.player_id}, card_set.owner_id, card_set.league)
    stored = {face.pk: _figures(face) for face in CardFace.objects.filter(card__set=card_set)}
    faces = (resolve(card, careers.get(card.player_id or 0, Career()), teams) for card in cards)
    CardFace.objects.bulk_create(
        [face for face in faces if stored.get(face.pk) != _figures(face)],
        update_conflicts=True,
        unique_fields=["card"],
        update_fields=[field.name for field in _FACE_FIELDS],
    )


def _figures(face: CardFace) -> list[object]:
    return [getattr(face, field.attname) for field in _FACE_FIELDS]


@in_turn()
def update_set(*, card_set: CardSet, gm: GM, published: bool | None = None, complete: bool | None = None) -> None:
    if not card_set.editable_by(gm):
        raise Refusal("Only its owner changes a set.")
    card_set.published = card_set.published if published is None else published
    if card_set.published:
        takedowns.require_shareable(card_set)
    card_set.complete = card_set.complete if complete is None else complete
    card_set.save(update_fields=["published", "complete"])
    refresh([card_set])
