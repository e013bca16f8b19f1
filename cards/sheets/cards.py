"""Storing a sheet's cards, and linking cards that were waiting for their players."""

from collections import defaultdict
from contextlib import suppress

from cards.models import Card, CardSet, Player
from cards.names import name_key
from cards.sheets.lines import Context
from cards.sheets.linking import Doubt
from cards.sheets.report import CHANGED, NEW, UNCHANGED
from cards.sheets.rows import CHECKLIST, CardRow, Note, Person


def store_cards(rows: list[CardRow], context: Context) -> None:
    players = {row.row: _player_of(row, context) for row in rows}
    context.report.new_players += context.people.save()
    by_set = defaultdict(list)
    for row in rows:
        by_set[name_key(row.set_name)].append(row)
    for key, members in by_set.items():
        details = {"name": members[0].set_name, "year": members[0].year, "source": context.source}
        card_set, _ = CardSet.objects.get_or_create(key=key, owner_id=context.owner, defaults=details)
        if context.report.kind == CHECKLIST:
            card_set.complete = True
            card_set.save()
        _store_set(card_set, members, players, context)
        context.report.sets.append(card_set.pk)


def _player_of(row: CardRow, context: Context) -> Player | None:
    team = row.team.team_id if row.team else ""
    try:
        player = context.people.for_card(row.person, row.year, team, may_create=row.has_figures)
    except Doubt as doubt:
        context.report.unlinked.append(Note(row.row, str(doubt)))
        return None
    if player is None:
        context.report.unlinked.append(Note(row.row, f"No player on record is called “{row.person.name}”."))
    return player


def _store_set(card_set: CardSet, rows: list[CardRow], players: dict[int, Player | None], context: Context) -> None:
    stored = list(card_set.cards.all())
    by_number = {card.number: card for card in stored if card.number}
    by_name = defaultdict(list)
    for known in stored:
        by_name[name_key(known.name)].append(known)
    new = []
    for row in rows:
        # A row without a number means the player's only card; one with a number may give it to a card that had none.
        namesakes = [card for card in by_name[name_key(row.person.name)] if not (row.number and card.number)]
        unnumbered = [card for card in namesakes if not card.number]
        card = by_number.get(row.number) or next(iter(unnumbered or (namesakes if len(namesakes) == 1 else ())), None)
        player = players[row.row]
        given = {"number": row.number, "player_id": player and player.pk, "team_id": row.team and row.team.pk}
        fields = {"name": row.person.name, **row.fields, **{name: value for name, value in given.items() if value}}
        if card is None:
            new.append(Card(set=card_set, source=context.source, **fields))
            context.report.card_counts[NEW] += 1
            continue
        if player is None and name_key(card.name) != name_key(row.person.name):
            fields["player_id"] = None
        changes = {name: value for name, value in fields.items() if getattr(card, name) != value}
        if changes:
            Card.objects.filter(pk=card.pk).update(**changes)
            card.number = row.number or card.number
        context.report.card_counts[CHANGED if changes else UNCHANGED] += 1
    Card.objects.bulk_create(new)


def link_waiting_cards(context: Context) -> None:
    """A checklist may come before its seasons."""
    for card in Card.objects.filter(set__owner=context.owner, player=None).select_related("set", "team"):
        team = card.team.team_id if card.team else ""
        with suppress(Doubt):
            if player := context.people.for_card(Person(card.name), card.set.year, team, may_create=False):
                Card.objects.filter(pk=card.pk).update(player=player)
