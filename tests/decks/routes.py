from tests.support.routes import API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route

LIST = {"list": "Format: set\nSet: 2003-04 Starter\nYao Ming"}

ROUTES = [
    Route("get /decks/", PUBLIC),
    Route("get /decks/new/", MEMBERS),
    Route("post /decks/paste/", "302 302 in", LIST),
    Route("get /decks/{deck}/", PRIVATE),
    Route("get /decks/{public_deck}/", PUBLIC),
    Route("get /decks/{deck}/list.txt", PRIVATE),
    Route("get /decks/{public_deck}/build/", OWNERS_PAGE),
    Route("post /decks/{public_deck}/build/", OWNERS_ACTION, lambda world: {"edit": f"add {world.card}"}),
    Route("post /decks/{public_deck}/details/", OWNERS_ACTION, {"name": "New", "visibility": "private"}),
    Route("post /decks/{deck}/copy/", OWNERS_ACTION),
    Route("post /decks/{public_deck}/copy/", "302 302 in"),
    Route("get /decks/{public_deck}/delete/", OWNERS_PAGE),
    Route("post /decks/{public_deck}/delete/", OWNERS_ACTION),
    Route("get /api/v1/decks/", PUBLIC),
    Route("post /api/v1/decks/", "201 201 401", LIST),
    Route("post /api/v1/decks/check/", PUBLIC, LIST),
    Route("get /api/v1/decks/{deck}/", PRIVATE),
    Route("patch /api/v1/decks/{deck}/", API_OWNERS, {"name": "New"}),
    Route("patch /api/v1/decks/{public_deck}/", "200 403 401", {"name": "New"}),
    Route("delete /api/v1/decks/{public_deck}/", "204 403 401"),
]
