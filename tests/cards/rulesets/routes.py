from cards.rulesets.house import copy_ruleset
from cards.rulesets.store import standard_ruleset
from tests.support.routes import API_OWNERS, OWNERS_ACTION, OWNERS_PAGE, PRIVATE, PUBLIC, Route


def populate(world, owner, friend):
    world.house_rules = copy_ruleset(gm=owner.gm, source=standard_ruleset()).pk


ROUTES = [
    Route("get /rulesets/", PUBLIC),
    Route("get /rulesets/{ruleset}/", PUBLIC),
    Route("get /rulesets/{house_rules}/", PRIVATE),
    Route("get /rulesets/{house_rules}/print/", PRIVATE),
    Route("post /rulesets/{house_rules}/copy/", OWNERS_ACTION),
    Route("get /rulesets/{house_rules}/edit/", OWNERS_PAGE),
    Route("get /rulesets/{ruleset}/edit/", "404 404 in"),
    Route("get /rulesets/{house_rules}/delete/", OWNERS_PAGE),
    Route("post /rulesets/{house_rules}/delete/", OWNERS_ACTION),
    Route("post /api/v1/rulesets/", "201 201 401"),
    Route("post /api/v1/rulesets/", "201 400 401", lambda world: {"copy_of": world.house_rules}),
    Route("get /api/v1/rulesets/{house_rules}/", PRIVATE),
    Route("patch /api/v1/rulesets/{house_rules}/", API_OWNERS, {"name": "New"}),
    Route("patch /api/v1/rulesets/{ruleset}/", "403 403 401", {"name": "New"}),
    Route("delete /api/v1/rulesets/{house_rules}/", "204 404 401"),
]
