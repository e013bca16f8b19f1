from tests.support.routes import PUBLIC, Route

ROUTES = [Route(f"get {path}", PUBLIC) for path in ("/", "/healthz", "/api/v1/", "/api/v1/schema/", "/api/v1/docs/")]
ROUTES += [Route("get /admin/password_change/", "302 302 302")]
