"""A finished Series with its secrets told, but for the undrawn cards of a private deck or set."""

from typing import Any

import msgspec

from accounts.models import GM
from decks.models import Deck
from matches import archive
from matches.games import hosted
from matches.models import Seat, Series
from rules.engine import SEATS, Sight


def hindsight(series: Series, gm: GM | None) -> Sight:
    archive.require_replay(series)
    game = hosted(series.game)
    if game.uses_decks:
        decks = [seat.number for seat in series.seats.all() if _deck_is_open(seat, gm)]
    else:
        decks = [*SEATS] if game.shows_cards_to(archive.setup_of(series), gm) else []
    return Sight(frozenset(SEATS), frozenset(decks))


def _deck_is_open(seat: Seat, gm: GM | None) -> bool:
    if seat.deck is None:
        return seat.gm == gm
    # Both then and now: a deck may have been rebuilt before it was published, or been withdrawn since.
    return seat.deck.owner == gm or (seat.deck_was_public and seat.deck.visibility == Deck.Visibility.PUBLIC)


def export(series: Series, gm: GM | None) -> dict[str, Any]:
    sight, conceal = hindsight(series, gm), hosted(series.game).art.conceal
    setup, events = archive.setup_of(series), archive.events_of(series)
    if len(sight.decks) < len(SEATS):
        setup = conceal(setup, events, sight) if conceal else None
    return {
        "id": series.pk,
        "game": series.game,
        "rules_version": series.log.rules_version,
        "format": series.format,
        "kind": series.kind,
        "played_on": series.played_on.isoformat(),
        "seats": [{"gm": seat.gm.name, "deck": seat.deck_name, "bot": seat.bot} for seat in series.seats.all()],
        "seed": series.seed,
        "setup": msgspec.to_builtins(setup),
        "decisions": [{"seat": seat, "answer": answer} for seat, answer in series.log.decisions],
        "events": [event._asdict() for event in events],
        "ending": series.ending,
        "result": archive.result_of(series).as_json(),
    }
