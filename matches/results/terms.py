"""What a league asks of a result, whether it is logged or imported."""

from dataclasses import replace

from matches.games import hosted
from matches.models import League
from matches.results.scorecards import Scorecard
from rules.errors import Refusal


def on_league_terms(league: League, card: Scorecard) -> Scorecard:
    """A result that names no format has the league's."""
    if card.game != league.game:
        raise Refusal(f"{league} plays another game.")
    if league.format and card.format not in ("", league.format):
        formats = hosted(league.game).formats
        raise Refusal(f"{league} plays {formats[league.format]}, and not {formats.get(card.format, card.format)}.")
    return replace(card, format=card.format or league.format)
