from tests.support.routes import API_MEMBERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, Route

ROUTES = [
    Route("get /collection/", MEMBERS),
    Route("post /cards/{card}/owned/", OWNERS_ACTION),
    Route("get /sets/{set}/owned/", OWNERS_PAGE),
    Route("post /sets/{set}/owned/", OWNERS_ACTION, {"numbers": "all"}),
    Route("get /api/v1/collection/", API_MEMBERS),
    Route("get /api/v1/collection/sets/", API_MEMBERS),
    Route("post /api/v1/collection/", "200 400 401", lambda world: {"cards": [world.card]}),
    Route("post /api/v1/collection/", "200 400 401", lambda world: {"set": world.set, "numbers": "all"}),
]
