"""Short ways to log results and to set up leagues."""

import textwrap
from datetime import date, timedelta

from accounts.guests import guest_of
from cards.models import CardSet
from matches.leagues import services as leagues
from matches.leagues.seasons import start_season
from matches.models import Fixture
from matches.results import changes, services
from matches.results.authority import speaker
from matches.results.scorecards import GameScore, Scorecard
from matches.results.sheets.importing import import_results
from matches.results.sheets.report import Options
from tests.support.catalogue import copy_of_starter

DAY = date(2024, 3, 14)


def card(score="3-1", day=0, game="legends", games="", **details):
    """`games` is like "3-2 1-4"."""

    def pair(text):
        return tuple(map(int, text.split("-")))

    played = tuple(GameScore(pair(one)) for one in games.split()) if isinstance(games, str) else games
    return Scorecard(game, DAY + timedelta(days=day), pair(score), games=played, **details)


def logged(by, opponent, *score, **details):
    """An opponent who is a name is a guest."""
    opponent = guest_of(host=by, name=opponent) if isinstance(opponent, str) else opponent
    return services.log_result(by=by, gms=(by, opponent), card=card(*score, **details), another=True)


def agreed(by, opponent, *score, **details):
    result = logged(by, opponent, *score, **details)
    return result if result.counts else changes.confirm(by=speaker(result.gms[1]), result=result)


def imported(by, text, league=None, dry_run=False, **options):
    content = textwrap.dedent(text).strip().encode() if isinstance(text, str) else text
    return import_results(by=by, content=content, options=Options(**options), league=league, dry_run=dry_run)


def record(visitor, one, other, **query):
    """Series won and lost, as the API gives them."""
    return visitor.api.get(f"rivalries/{one.slug}/{other.slug}/", query).json()["series"]


def deck_with_own_figures(gm):
    """A private deck. Its starter set, whose figures are typed in, becomes the GM's."""
    deck = copy_of_starter(gm)
    CardSet.objects.filter(pk=deck.set_id).update(owner=gm, published=True)
    return deck


def league_of(organiser, *members, **terms):
    league = leagues.start_league(
        gm=organiser, **{"name": "Garage League", "game": "legends", "format": "tier"} | terms
    )
    for member in members:
        if isinstance(member, str):
            leagues.add_guest(gm=organiser, league=league, name=member)
        else:
            leagues.join(gm=member, invite=league.invite)
    return league


def season_of(organiser, *members, **options):
    return start_season(gm=organiser, league=league_of(organiser, *members), **options)


def play(season, lines):
    return [settle(season, line) for line in lines.split(", ")]


def open_fixture(season, one, other):
    return next(
        fixture
        for fixture in Fixture.objects.filter(season=season, series=None, walkover=None)
        if {str(fixture.gm_0), str(fixture.gm_1)} == {one, other}
    )


def settle(season, line):
    """The organiser logs "Ann 3-1 Ben"."""
    one, score, other = line.split()
    fixture = open_fixture(season, one, other)
    gms = sorted((fixture.gm_0, fixture.gm_1), key=lambda gm: gm.name != one)
    by = season.league.organiser
    return services.log_result(by=by, gms=tuple(gms), card=card(score), fixture=fixture, another=True)
