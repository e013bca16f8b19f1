from tests.support.routes import API_MEMBERS, MEMBERS, Route

ROUTES = [
    Route("get /account/export/", MEMBERS),
    Route("get /account/delete/", MEMBERS),
    Route("get /api/v1/accounts/me/export/", API_MEMBERS),
    Route("post /api/v1/accounts/me/delete/", "400 400 401", {"password": "a guess"}),
]
