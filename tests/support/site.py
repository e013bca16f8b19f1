"""A real site in other processes: its commands, its server and its worker."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import psutil
import requests

from tests.support.data import ROOT
from tests.support.programs import PATIENCE_SECONDS, free_port, running, wait_for

_OURS = ("CARDCOURT_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_", "PYTHONPATH")


class Site:
    def __init__(self, home, program=(sys.executable, ROOT / "manage.py")):
        self.home, self.program = home, program
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
        self.env["CARDCOURT_HOME"] = str(home)
        self.url, self.server = "", None
        self._log = home.with_name(f"{home.name}.log")

    @property
    def log(self):
        return self._log.read_text()

    def run(self, *arguments, status=0):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.home.parent, capture_output=True, text=True, timeout=600)
        assert done.returncode == status, done.stderr
        return done

    def evaluate(self, expression):
        """The value of an expression over the site's models."""
        return json.loads(self.run("shell", "-v0", "-c", f"import json; print(json.dumps({expression}))").stdout)

    @contextmanager
    def started(self, *arguments):
        with (
            self._log.open("a") as log,
            running([*self.program, *arguments], env=self.env, cwd=self.home.parent, stdout=log) as process,
        ):
            yield process

    @contextmanager
    def serving(self, *options, port=None):
        port = port or free_port()
        self.url = f"http://127.0.0.1:{port}"
        with self.started("serve", "--port", str(port), *options) as self.server:
            wait_for(self._is_up, "the site", ignoring=requests.ConnectionError)
            yield self

    def _is_up(self):
        assert self.server.poll() is None, self.log
        return self.health()["database"] == "up"

    def health(self):
        return Api(self.url).session.get(f"{self.url}/healthz", timeout=PATIENCE_SECONDS).json()

    def processes(self):
        server = psutil.Process(self.server.pid)
        return [server, *server.children(recursive=True)]

    def worker(self):
        def find():
            return next((process for process in self.processes() if "worker" in process.cmdline()), None)

        return wait_for(find, "a worker", ignoring=psutil.NoSuchProcess)

    def sign_up(self, name):
        """An API client for a new GM."""
        api, credentials = Api(self.url), {"username": name, "password": "pick-and-roll-9"}
        api.post("accounts/", **credentials)
        api.session.headers["Authorization"] = f"Bearer {api.post('tokens/', **credentials)['token']}"
        return api


class Api:
    def __init__(self, url):
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False

    def request(self, method, path, **options):
        url = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        response = self.session.request(method, url, timeout=PATIENCE_SECONDS, **options)
        assert response.ok, f"{method} {path}: {response.status_code} {response.text[:500]}"
        return response.json() if "json" in response.headers.get("Content-Type", "") else response.text

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def outcome(self, path):
        """Polls a Series or an import until its job is done."""

        def settled():
            found = self.get(path)
            return found["status"] not in ("running", "waiting") and found

        return wait_for(settled, path)

    def play(self, decks=(1, 2)):
        return self.outcome(f"series/{self.post('series/', decks=decks)['id']}/")
