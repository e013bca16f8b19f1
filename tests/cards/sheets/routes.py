from cards.models import Card
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PUBLIC, Route
from tests.support.sheets import uploaded


def populate(world, owner, friend):
    world.preview = uploaded(owner, "Player\nYao Ming", set="2003-04 Previewed", preview=True).pk
    uploaded(owner, "Player\nYao Mnig", set="2003-04 Misspelt")
    world.case = f"card-{Card.objects.get(name='Yao Mnig').pk}"


ROUTES = [
    Route("get /imports/", MEMBERS),
    Route("get /imports/{upload}/", OWNERS_PAGE),
    Route("get /imports/{preview}/", OWNERS_PAGE),
    Route("post /imports/{preview}/", OWNERS_ACTION, {"step": "import"}),
    Route("post /imports/{preview}/discard/", OWNERS_ACTION),
    Route("post /imports/{upload}/undo/", OWNERS_ACTION),
    Route("get /imports/review/", MEMBERS),
    Route("get /imports/review/{case}/", OWNERS_PAGE),
    Route("post /imports/review/{case}/", OWNERS_ACTION, {"player": "new"}),
    Route("get /imports/sync/", "403 403 in"),
    Route("get /exports/cards/", PUBLIC),
    Route("get /exports/template/", PUBLIC),
    Route("get /shoebox/", MEMBERS),
    Route("get /shoebox/from-season/", MEMBERS),
    Route("get /shoebox/{set}/", OWNERS_PAGE),
    Route("get /shoebox/{set}/names/", OWNERS_PAGE),
    Route("get /shoebox/{set}/cards/{card}/", OWNERS_PAGE),
    Route("post /shoebox/{set}/cards/{card}/remove/", OWNERS_ACTION),
    Route("get /api/v1/imports/", API_MEMBERS),
    Route("post /api/v1/imports/", "400 400 401"),
    Route("get /api/v1/imports/{upload}/", API_OWNERS),
    Route("patch /api/v1/imports/{preview}/", "202 404 401", {"set": "2003-04 Other"}),
    Route("delete /api/v1/imports/{preview}/", "204 404 401"),
    Route("post /api/v1/imports/{preview}/confirm/", "202 404 401"),
    Route("post /api/v1/imports/{upload}/undo/", API_OWNERS),
    Route("get /api/v1/reviews/", API_MEMBERS),
    Route("post /api/v1/reviews/{case}/decide/", "204 404 401", {"player": "nobody"}),
    Route("get /api/v1/exports/cards/", PUBLIC),
    Route("get /api/v1/exports/template/", PUBLIC),
    Route("post /api/v1/shoebox/cards/", "201 201 401", {"set": "2003-04 Box", "name": "Yao Ming", "sure": True}),
    Route("post /api/v1/shoebox/sets/", "201 201 401", {"season": "2003-04"}),
]
