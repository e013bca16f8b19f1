from decks.hexhoops.teams import create_team
from rules.hexhoops.house import USUAL_BOOK
from tests.support.catalogue import starter
from tests.support.routes import MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route


def populate(world, owner, friend):
    roster = starter("Showtime Lakers")
    world.roster, world.hex_team = roster.pk, create_team(owner=owner.gm, roster=roster, book=USUAL_BOOK).pk
    world.public_hex_team = create_team(owner=owner.gm, roster=roster, book=USUAL_BOOK, visibility="public").pk


ROUTES = [
    Route("get /rules/hexhoops/", PUBLIC),
    Route("get /hexhoops/teams/", PUBLIC),
    Route("get /hexhoops/teams/new/", MEMBERS),
    Route("post /hexhoops/teams/new/", "302 302 in", lambda world: {"roster": world.roster}),
    Route("get /hexhoops/teams/{hex_team}/", PRIVATE),
    Route("get /hexhoops/teams/{public_hex_team}/", PUBLIC),
    Route("get /hexhoops/teams/{public_deck}/", "404 404 404"),
    Route("get /hexhoops/teams/{public_hex_team}/build/", OWNERS_PAGE),
    Route("post /hexhoops/teams/{public_hex_team}/build/", OWNERS_ACTION, {"name": "New"}),
    Route("get /api/v1/hexhoops/cards/", PUBLIC),
    Route("get /api/v1/hexhoops/schemes/", PUBLIC),
    Route("get /api/v1/hexhoops/teams/", PUBLIC),
    Route("post /api/v1/hexhoops/teams/", "201 201 401", lambda world: {"roster": world.roster}),
    Route("get /api/v1/hexhoops/teams/{hex_team}/", PRIVATE),
    Route("patch /api/v1/hexhoops/teams/{public_hex_team}/", "200 403 401", {"name": "New"}),
]
