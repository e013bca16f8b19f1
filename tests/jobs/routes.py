from tests.support.routes import API_MEMBERS, API_OWNERS, Route

ROUTES = [Route("get /api/v1/jobs/", API_MEMBERS), Route("get /api/v1/jobs/{job}/", API_OWNERS)]
