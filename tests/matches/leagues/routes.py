from matches.leagues.seasons import start_season
from tests.support.results import league_of
from tests.support.routes import API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route

JOB_STARTED = "202 404 401"


def populate(world, owner, friend):
    league = league_of(owner.gm, friend.gm)
    season = start_season(gm=owner.gm, league=league)
    world.league, world.league_invite = league.pk, league.invite
    world.fixture, world.idle_league = season.fixtures.get().pk, league_of(owner.gm, friend.gm).pk


ROUTES = [
    Route("get /leagues/", PUBLIC),
    Route("get /leagues/new/", MEMBERS),
    Route("get /leagues/join/{league_invite}/", "302 200 200"),
    Route("get /leagues/{league}/", PRIVATE),
    Route("get /leagues/{league}/settings/", OWNERS_PAGE),
    Route("post /leagues/{league}/settings/", OWNERS_ACTION, {"delete": "1"}),
    Route("get /leagues/{league}/log/", OWNERS_PAGE),
    Route("post /leagues/{league}/guests/", OWNERS_ACTION, {"guest_name": "Cy"}),
    Route("post /leagues/{league}/renew-invite/", OWNERS_ACTION),
    Route("post /leagues/{league}/seasons/1/stop/", OWNERS_ACTION),
    Route("get /leagues/{league}/members/friend/", OWNERS_PAGE),
    Route("post /leagues/{idle_league}/seasons/", OWNERS_ACTION, {"legs": 1}),
    Route("get /leagues/{league}/seasons/1/", PRIVATE),
    Route("post /leagues/{league}/seasons/1/simulate/", OWNERS_ACTION),
    Route("get /fixtures/{fixture}/", PRIVATE),
    Route("get /fixtures/{fixture}/log/", OWNERS_PAGE),
    Route("post /fixtures/{fixture}/walkover/", OWNERS_ACTION, {"winner": "friend"}),
    Route("post /fixtures/{fixture}/simulate/", OWNERS_ACTION),
    Route("get /api/v1/leagues/", PUBLIC),
    Route("post /api/v1/leagues/", "201 201 401", {"name": "Ours", "format": "set"}),
    Route("post /api/v1/leagues/join/", "200 200 401", lambda world: {"invite": world.league_invite}),
    Route("get /api/v1/leagues/{league}/", PRIVATE),
    Route("patch /api/v1/leagues/{league}/", API_OWNERS, {"name": "Ours"}),
    Route("delete /api/v1/leagues/{league}/", "204 404 401"),
    Route("post /api/v1/leagues/{league}/leave/", "400 404 401"),
    Route("post /api/v1/leagues/{league}/remove/", "204 404 401", {"gm": "friend"}),
    Route("post /api/v1/leagues/{league}/deck/", API_OWNERS, lambda world: {"deck": world.deck}),
    Route("post /api/v1/leagues/{league}/guests/", API_OWNERS, {"name": "Cy"}),
    Route("post /api/v1/leagues/{league}/renew-invite/", API_OWNERS),
    Route("post /api/v1/leagues/{idle_league}/seasons/", "201 404 401"),
    Route("get /api/v1/leagues/{league}/seasons/1/", PRIVATE),
    Route("post /api/v1/leagues/{league}/seasons/1/simulate/", JOB_STARTED),
    Route("post /api/v1/leagues/{league}/seasons/1/stop/", API_OWNERS),
    Route("get /api/v1/fixtures/{fixture}/", PRIVATE),
    Route("post /api/v1/fixtures/{fixture}/simulate/", JOB_STARTED),
    Route("post /api/v1/fixtures/{fixture}/walkover/", API_OWNERS, {"winner": "friend"}),
    Route("post /api/v1/fixtures/{fixture}/challenge/", API_OWNERS, lambda world: {"deck": world.deck}),
]
