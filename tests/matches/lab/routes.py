from matches.lab.services import start_improving, stop_study
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, OWNERS_PAGE, PUBLIC, Route


def populate(world, owner, friend):
    study = start_improving(gm=owner.gm, deck=owner.gm.decks.get(pk=world.deck))
    # Or another subject, in running its own jobs, would run the whole search.
    stop_study(study=study)
    world.study = study.pk


def own_deck(world):
    return {"deck": world.deck}


ROUTES = [
    Route("get /lab/", PUBLIC),
    Route("get /studies/{study}/", OWNERS_PAGE),
    Route("post /studies/{study}/stop/", OWNERS_ACTION),
    Route("post /studies/{study}/apply/", OWNERS_PAGE),
    Route("get /decks/{deck}/lab/", OWNERS_PAGE),
    Route("post /decks/{deck}/lab/", OWNERS_ACTION, {"size": "200 quick"}),
    Route("post /decks/{public_deck}/lab/", "302 200 in", {"start": "improve", "source": "all"}),
    Route("get /rulesets/{ruleset}/balance/", MEMBERS),
    Route("get /api/v1/studies/", API_MEMBERS),
    Route("get /api/v1/studies/quota/", API_MEMBERS),
    Route("get /api/v1/studies/{study}/", API_OWNERS),
    Route("post /api/v1/studies/odds/", "202 400 401", own_deck),
    Route("post /api/v1/studies/improve/", "202 400 401", own_deck),
    Route("post /api/v1/studies/balance/", "202 202 401"),
    Route("post /api/v1/studies/{study}/stop/", API_OWNERS),
    Route("post /api/v1/studies/{study}/apply/", "400 404 401"),
]
