from tests.support.cast import PASSWORD
from tests.support.routes import API_MEMBERS, API_OWNERS, MEMBERS, OWNERS_ACTION, PUBLIC, Route

ROUTES = [
    Route("get /sign-up/", PUBLIC),
    Route("get /sign-up/staff/invite/", PUBLIC),
    Route("get /sign-up/staff/guess/", "404 404 404"),
    Route("get /sign-in/", PUBLIC),
    Route("post /sign-out/", "302 302 302"),
    Route("get /account/email/", MEMBERS),
    Route("get /account/", MEMBERS),
    Route("get /account/password/", MEMBERS),
    Route("post /account/tokens/{token}/revoke/", OWNERS_ACTION),
    Route("get /inbox/", MEMBERS),
    Route("post /api/v1/accounts/", "201 201 201", {"username": "new", "password": PASSWORD}),
    Route("get /api/v1/accounts/me/", API_MEMBERS),
    Route("get /api/v1/gms/", PUBLIC),
    Route("get /api/v1/gms/owner/", PUBLIC),
    Route("get /api/v1/notices/", API_MEMBERS),
    Route("patch /api/v1/notices/{notice}/", API_OWNERS, {"read": True}),
    Route("put /api/v1/notices/{notice}/", API_OWNERS, {"read": True}),
    Route("get /api/v1/tokens/", API_MEMBERS),
    Route("post /api/v1/tokens/", "401 401 401", {"username": "owner", "password": "wrong"}),
    Route("delete /api/v1/tokens/{token}/", "204 404 401"),
]
