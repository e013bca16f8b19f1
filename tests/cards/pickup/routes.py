from cards.pickup.sets import import_cards
from tests.cards.pickup.samples import SHEET
from tests.support.routes import API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route


def populate(world, owner, _friend):
    world.pickup_set = import_cards(owner=owner.gm, name="Mine", content=SHEET).card_set.pk


ROUTES = [
    Route("get /games/", PUBLIC),
    Route("get /rules/pickup/", PUBLIC),
    Route("get /pickup/sets/", PUBLIC),
    Route("get /pickup/sets/import/", MEMBERS),
    Route("get /pickup/sets/{pickup_set}/", PRIVATE),
    Route("get /pickup/sets/{pickup_set}/cards.csv", PRIVATE),
    Route("post /pickup/sets/{pickup_set}/publish/", OWNERS_ACTION),
    Route("get /pickup/sets/{pickup_set}/delete/", OWNERS_PAGE),
    Route("get /api/v1/games/", PUBLIC),
    Route("get /api/v1/pickup/sets/", PUBLIC),
    Route("post /api/v1/pickup/sets/", "400 400 401"),
    Route("get /api/v1/pickup/sets/{pickup_set}/", PRIVATE),
    Route("patch /api/v1/pickup/sets/{pickup_set}/", API_OWNERS, {"published": True}),
    Route("delete /api/v1/pickup/sets/{pickup_set}/", "204 404 401"),
]
