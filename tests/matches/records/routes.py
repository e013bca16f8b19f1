from tests.support.routes import PRIVATE, PUBLIC, Route

ROUTES = [
    Route("get /history.csv", PUBLIC),
    Route("get /leaderboard/", PUBLIC),
    Route("get /records/", PUBLIC),
    Route("get /records/decks/{deck}/panel/", PRIVATE),
    Route("get /records/cards/{card}/panel/", PRIVATE),
    Route("get /api/v1/series/export.xlsx", PUBLIC),
    Route("get /api/v1/ratings/", PUBLIC),
    Route("get /api/v1/ratings/owner/steps/", PUBLIC),
    Route("get /api/v1/records/", PUBLIC),
    Route("get /api/v1/records/gms/owner/", PUBLIC),
    Route("get /api/v1/records/decks/{deck}/", PRIVATE),
    Route("get /api/v1/records/cards/{card}/", PRIVATE),
]
