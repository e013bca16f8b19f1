from tests.support.routes import PUBLIC, Route

ROUTES = [Route(f"get {path}", PUBLIC) for path in ("/", "/healthz", "/api/v1/", "/api/v1/schema/", "/api/v1/docs/")]
