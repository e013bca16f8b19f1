from accounts.guests import guest_of
from tests.support.board import agreed, at_a_table
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_PAGE, PRIVATE, PUBLIC, Route

# A stranger's move is refused on the board that they are watching.
SEATED, HOSTS, API_SEATED = "302 200 403", "200 404 403", "200 400 401"


def populate(world, owner, friend):
    world.board = agreed(owner.gm, friend.gm).pk
    world.table = at_a_table(owner.gm, guest_of(host=owner.gm, name="Across the table")).pk
    world.first_answer = owner.api.get(f"series/{world.board}/board/").json()["prompt"]["options"][0]


ROUTES = [
    Route("post /play/now/", "302 302 302"),
    Route("get /tables/new/", MEMBERS),
    Route("get /challenges/{challenge}/answered/", OWNERS_PAGE.replace("200", "204")),
    Route("get /series/{board}/board/", PUBLIC),
    Route("get /series/{table}/board/", PRIVATE),
    Route("get /series/{board}/board/poll/", PUBLIC),
    Route("get /series/{table}/board/poll/", "204 404 404", {"version": 1}),
    Route("get /series/{board}/board/suggest/", "200 200 403", {"prompt": 1}),
    Route(
        "post /series/{board}/board/decide/", SEATED, lambda world: {"prompt": 1, "answer": f'"{world.first_answer}"'}
    ),
    Route("post /series/{board}/board/resign/", SEATED),
    Route("post /series/{board}/board/call-off/", SEATED),
    Route("post /series/{board}/board/hand-to-bot/", SEATED),
    Route("post /series/{board}/board/bot-round/", "200 200 403", {"prompt": 1}),
    Route("post /series/{board}/board/auto-pass/", SEATED),
    Route("post /tables/{table}/undo/", HOSTS),
    Route("post /tables/{table}/record/", HOSTS),
    Route("post /tables/{table}/abandon/", "302 404 403"),
    Route("get /series/{series}/replay/", PRIVATE),
    Route("get /series/{board}/replay/", "400 400 400"),
    Route("get /series/{series}/export/", PRIVATE),
    Route("post /series/{series}/rematch/", "302 404 403"),
    Route("get /api/v1/series/waiting/", API_MEMBERS),
    Route("get /api/v1/series/{board}/board/", PUBLIC),
    Route("get /api/v1/series/{table}/board/", PRIVATE),
    Route("get /api/v1/series/{board}/suggestion/", API_SEATED, {"prompt": 1}),
    Route(
        "post /api/v1/series/{board}/decisions/", API_SEATED, lambda world: {"prompt": 1, "answer": world.first_answer}
    ),
    Route("post /api/v1/series/{board}/resign/", API_SEATED),
    Route("post /api/v1/series/{board}/call-off/", API_SEATED),
    Route("post /api/v1/series/{board}/hand-to-bot/", API_SEATED),
    Route("post /api/v1/series/{board}/bot-round/", "400 400 401", {"prompt": 1}),
    Route("post /api/v1/series/{board}/auto-pass/", API_SEATED, {"on": True}),
    Route("get /api/v1/series/{series}/export/", PRIVATE),
    Route("post /api/v1/series/{series}/rematch/", API_OWNERS),
    Route("post /api/v1/tables/", "201 201 401", {"opponent": "Cy"}),
    Route("post /api/v1/tables/{table}/undo/", "409 404 401", {"version": 0}),
    Route("post /api/v1/tables/{table}/record/", "400 404 401"),
    Route("post /api/v1/tables/{table}/abandon/", API_OWNERS),
]
