from decks.editing import remove_card
from tests.support.catalogue import copy_of_starter
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route

LIST = {"list": "Format: set\nSet: 2003-04 Starter\nYao Ming"}
# Everyone sees a public deck, and only its owner may do this with it.
NOT_YOURS = "200 403 401"


def populate(world, owner, friend):
    short = copy_of_starter(owner.gm, visibility="public")
    world.short_deck, world.missing_card, world.missing_name = short.pk, short.star_id, short.star.name
    remove_card(deck=short, card=short.star)
    world.unlisted_deck = copy_of_starter(owner.gm, visibility="unlisted").pk


ROUTES = [
    Route("get /decks/", PUBLIC),
    Route("get /decks/mine/", MEMBERS),
    Route("get /decks/fieldable/", MEMBERS),
    Route("get /cards/{card}/decks/", PRIVATE),
    Route("get /decks/new/", MEMBERS),
    Route("get /decks/paste/", MEMBERS),
    Route("post /decks/paste/", "302 302 in", LIST),
    *(
        Route(f"get /decks/{{{deck}}}/{page}", expected)
        for deck, expected in (("deck", PRIVATE), ("unlisted_deck", PRIVATE), ("public_deck", PUBLIC))
        for page in ("", "list.txt", "sheet/", "sample/", "compare/")
    ),
    *(
        Route(f"get /decks/{{public_deck}}/{page}/", OWNERS_PAGE)
        for page in ("build", "details", "own-card", "versions", "versions/1", "delete")
    ),
    Route("post /decks/{short_deck}/build/", OWNERS_ACTION, lambda world: {"edit": f"add {world.missing_card}"}),
    Route("post /decks/{short_deck}/versions/1/", OWNERS_ACTION),
    Route("post /decks/{public_deck}/details/", OWNERS_ACTION, {"name": "New", "visibility": "private"}),
    Route("post /decks/{unlisted_deck}/copy/", OWNERS_ACTION),
    Route("post /decks/{public_deck}/copy/", "302 302 in"),
    Route("post /decks/{public_deck}/delete/", OWNERS_ACTION),
    Route("get /api/v1/decks/", PUBLIC),
    Route("get /api/v1/decks/fieldable/", API_MEMBERS),
    Route("post /api/v1/decks/", "201 201 401", LIST),
    Route("post /api/v1/decks/check/", PUBLIC, LIST),
    Route("post /api/v1/decks/read/", PUBLIC, LIST),
    Route("get /api/v1/decks/{deck}/", PRIVATE),
    *(
        Route(f"get /api/v1/decks/{{unlisted_deck}}/{part}", PRIVATE)
        for part in ("", "coverage/", "sample/", "export/")
    ),
    Route("get /api/v1/decks/{deck}/compare/", PRIVATE, lambda world: {"with": world.public_deck}),
    Route("get /api/v1/decks/{public_deck}/compare/", PRIVATE, lambda world: {"with": world.unlisted_deck}),
    *(Route(f"get /api/v1/decks/{{short_deck}}/{part}/", NOT_YOURS) for part in ("pool", "versions", "diff")),
    *(Route(f"post /api/v1/decks/{{short_deck}}/{part}/", NOT_YOURS) for part in ("complete", "undo")),
    Route("post /api/v1/decks/{short_deck}/restore/", NOT_YOURS, {"number": 1}),
    Route("post /api/v1/decks/{short_deck}/cards/", NOT_YOURS, lambda world: {"card": world.missing_card}),
    Route("post /api/v1/decks/{short_deck}/own-card/", NOT_YOURS, lambda world: {"name": world.missing_name}),
    Route("delete /api/v1/decks/{public_deck}/cards/{missing_card}/", NOT_YOURS),
    Route("post /api/v1/decks/{deck}/copy/", "201 404 401"),
    Route("patch /api/v1/decks/{deck}/", API_OWNERS, {"name": "New"}),
    Route("patch /api/v1/decks/{public_deck}/", NOT_YOURS, {"name": "New"}),
    Route("delete /api/v1/decks/{public_deck}/", "204 403 401"),
]
