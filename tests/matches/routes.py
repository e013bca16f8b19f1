from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route


def own_deck(world):
    return {"deck": world.deck, "opponent": "friend", "kind": "simulated"}


ROUTES = [
    Route("get /play/", PUBLIC),
    Route("get /history/", PUBLIC),
    Route("get /series/{series}/", PRIVATE),
    Route("get /challenges/new/", MEMBERS),
    Route("get /challenges/{challenge}/", OWNERS_PAGE),
    Route("post /challenges/{challenge}/", OWNERS_ACTION, own_deck),
    Route("post /challenges/{challenge}/decline/", OWNERS_ACTION),
    Route("post /challenges/{challenge}/withdraw/", "400 404 in"),
    Route("get /gms/owner/", PUBLIC),
    Route("get /gms/owner/vs/friend/", PUBLIC),
    Route("get /api/v1/series/", PUBLIC),
    Route("post /api/v1/series/", "202 400 401", lambda world: {"decks": [world.deck, world.public_deck]}),
    Route("get /api/v1/series/{series}/", PRIVATE),
    Route("get /api/v1/series/{series}/play-by-play/", PRIVATE),
    Route("get /api/v1/challenges/", API_MEMBERS),
    Route("post /api/v1/challenges/", "201 400 401", own_deck),
    Route("get /api/v1/challenges/{challenge}/", API_OWNERS),
    Route("post /api/v1/challenges/{challenge}/accept/", API_OWNERS, own_deck),
    Route("post /api/v1/challenges/{challenge}/decline/", API_OWNERS),
    Route("post /api/v1/challenges/{challenge}/withdraw/", "400 404 401"),
    Route("get /api/v1/rivalries/owner/", PUBLIC),
    Route("get /api/v1/rivalries/owner/friend/", PUBLIC),
]
