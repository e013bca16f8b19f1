"""One GM's browser. It shares the site's cores, so it is built on `http.client`, which costs little."""

import html
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode, urlsplit

CSRF = "c" * 32
# How long the site lets a browser keep a static file.
STATIC_SECONDS = 60
POLL, STATIC = "unchanged poll", "static file"


class Failed(Exception):
    pass


@dataclass
class Tally:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)


def found(pattern: str, page: str) -> list[str]:
    return [html.unescape(match) for match in re.findall(pattern, page)]


class Browser:
    def __init__(self, url: str, gm: dict[str, Any], tally: Tally) -> None:
        self.gm, self.tally = gm, tally
        self._line = HTTPConnection(urlsplit(url).netloc, timeout=30)
        self._cookies = {"Cookie": f"sessionid={gm['session']}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self._kept_until: dict[str, float] = {}
        self._last_used = 0.0

    def open(self, kind: str, path: str) -> str:
        """A page, with its static files and the panels that it loads."""
        page = self._ask(kind, "GET", path, self._cookies)
        for file in dict.fromkeys(found(r'(?:href|src)="(/static/[^"]+)"', page)):
            if self._kept_until.get(file, 0) < time.monotonic():
                self._kept_until[file] = time.monotonic() + STATIC_SECONDS
                self._ask(STATIC, "GET", file, {})
        for panel in found(r'hx-get="([^"]+)" hx-trigger="load"', page):
            self.panel("panel", panel)
        return page

    def panel(self, kind: str, path: str) -> str:
        return self._ask(kind, "GET", path, self._cookies | {"HX-Request": "true"})

    def press(self, kind: str, path: str, **fields: object) -> str:
        headers = self._cookies | {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        return self._ask(kind, "POST", path, headers, urlencode(fields))

    def api(self, kind: str, path: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.gm['token']}", "Content-Type": "application/json"}
        return json.loads(
            self._ask(kind, "POST" if body else "GET", f"/api/v1/{path}", headers, body and json.dumps(body))
        )

    def _ask(self, kind: str, method: str, path: str, headers: dict[str, str], body: Any = None) -> str:
        start = time.perf_counter()
        # The server closes a connection that has been idle for 30 s.
        if start - self._last_used > 25:
            self._line.close()
        try:
            self._line.request(method, path, body, headers)
            response = self._line.getresponse()
            text = response.read().decode(errors="replace")
        except (OSError, HTTPException) as error:
            self._line.close()
            raise Failed(f"{method} {path}: {error!r}") from error
        self._last_used = time.perf_counter()
        self.tally.waits[POLL if response.status == 204 else kind].append(self._last_used - start)
        if response.status == 302 and not (onward := response.headers["Location"]).startswith("/sign-in/"):
            return self._ask(kind, "GET", onward, self._cookies)
        if response.status >= 300:
            raise Failed(f"{method} {path}: {response.status} {text[:200]}")
        return text
