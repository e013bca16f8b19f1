"""What a fixture's page shows beside its score: how its two GMs stand, and how its Series went."""

from dataclasses import dataclass

from accounts.models import GM
from matches.leagues.overview import table_of
from matches.leagues.standings import Standing
from matches.models import Fixture, Outcome, Rating
from matches.records.players import PlayerRecord, top_players
from matches.records.scope import Scope
from matches.records.tallies import LATEST_FIRST

FORM, SCORERS = 5, 3


@dataclass(frozen=True)
class Corner:
    gm: GM
    standing: Standing
    rating: Rating | None
    form: list[Outcome]  # the latest last
    head_to_head: int  # Series won against the other
    outcome: Outcome | None  # of the fixture
    scorers: list[PlayerRecord]


def corners(fixture: Fixture) -> list[Corner]:
    if fixture.gm_0 is None or fixture.gm_1 is None:
        return []
    scope, table = Scope(fixture.season.league.game), {row.entry.gm_id: row for row in table_of(fixture.season)}

    def corner(gm: GM, other: GM) -> Corner:
        played = Outcome.objects.filter(series__fixture=fixture, gm=gm)
        return Corner(
            gm=gm,
            standing=table[gm.pk],
            rating=Rating.objects.filter(gm=gm, game=scope.game).first(),
            form=list(scope.outcomes(gm=gm).order_by(*LATEST_FIRST).select_related("opponent")[:FORM])[::-1],
            head_to_head=scope.outcomes(gm=gm, opponent=other, won=True).count(),
            outcome=played.first(),
            scorers=top_players(played, scope, SCORERS),
        )

    return [corner(fixture.gm_0, fixture.gm_1), corner(fixture.gm_1, fixture.gm_0)]
