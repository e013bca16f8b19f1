"""Which decks an import would make illegal, found by carrying out the part that can touch them and rolling back."""

from dataclasses import replace

from django.db import transaction

from accounts.models import GM
from cards import catalogue
from cards.models import Card, CardSet, Import
from cards.sheets import hooks
from cards.sheets.report import Report
from cards.sheets.storing.bulk import hold_off_imports
from cards.sheets.storing.plan import Plan, stamp_of
from cards.sheets.storing.publishing import publish, stage
from cards.sheets.storing.settling import settle

_MOST_DECKS_NAMED = 50


def rehearse(plan: Plan, report: Report, *, gm: GM | None, shared: bool) -> bool:
    """Adds the decks to the report. False if the catalogue has changed since the plan was made."""
    source = Import(by=gm, shared=shared)
    in_play = {pk for watcher in hooks.DECK_WATCHERS for pk in watcher.sets_in_play()}
    planned = [one for one in plan.sets if one.id in in_play]
    touched = catalogue.sets_served_by(source.serves) if plan.changes_records else CardSet.objects.none()
    sets = {card_set.pk: card_set for card_set in touched if card_set.pk in in_play}
    watched = {*sets, *(one.id for one in planned if one.id)}
    if not watched:
        return True
    part = replace(plan, sets=planned, lines=_lines_that_matter(plan, list(sets.values())), former=[], also=[], ids=[])
    with transaction.atomic():
        hold_off_imports()
        if plan.stamp != stamp_of(source.serves):
            return False
        legal = {deck.id for watcher in hooks.DECK_WATCHERS for deck in watcher.decks_of(watched) if deck.legal}
        source.save()
        stage(part, source)
        publish(replace(part, collected=None), source)
        settle(CardSet.objects.filter(pk__in=sets))
        for deck in (deck for watcher in hooks.DECK_WATCHERS for deck in watcher.decks_of(watched)):
            if deck.id not in legal or deck.legal:
                continue
            if (deck.public or gm is None or deck.owner == gm.pk) and len(report.decks) < _MOST_DECKS_NAMED:
                report.decks.append({"id": deck.id, "name": deck.name, "url": deck.url, "why": deck.why_illegal()})
            else:
                report.private_decks += 1
        transaction.set_rollback(True)
    return True


def _lines_that_matter(plan: Plan, sets: list[CardSet]) -> list[tuple[object, ...]]:
    """The careers of those who have cards in the sets, or played in their print years."""
    years = {card_set.year for card_set in sets}
    players = set(Card.objects.filter(set__in=sets).values_list("player", flat=True))
    players |= {player for _, player, year, *_ in plan.lines if year in years}
    return [line for line in plan.lines if line[1] in players]
