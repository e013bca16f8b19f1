"""Real PostgreSQL and Redis servers on loopback, each for the length of a `with` block."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
import redis as redis_client

# Generous, since it costs nothing unless something is wrong, and CI machines can stall.
PATIENCE_SECONDS = 120


def wait_for(condition, what, ignoring=()):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            if outcome := condition():
                return outcome
        except ignoring:
            pass
        time.sleep(0.05)
    raise TimeoutError(f"Gave up waiting for {what}.")


def free_port():
    """Below the range that outgoing connections draw from, so that none takes it while a server starts."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def find_program(*names, folders=()):
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is not installed")


@contextmanager
def running(command, stop_with=signal.SIGTERM, **options):
    process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.STDOUT} | options)
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class Server:
    """A program that can be stopped, and started again on the same port."""

    def __init__(self, port, command, answers, **options):
        self.port, self.process = port, None
        self._command, self._answers, self._options = command, answers, options
        self._running = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with ExitStack() as starting:
            self.process = starting.enter_context(running(self._command, **self._options))
            wait_for(self._answers, self._command[0], ignoring=(psycopg.OperationalError, redis_client.ConnectionError))
            self._running = starting.pop_all()

    def stop(self):
        self._running.close()


class Postgres(Server):
    def __init__(self, program, durable, **options):
        port = free_port()
        command = [program, "-D", "data", "-c", f"fsync={durable}", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        super().__init__(port, command, lambda: self.execute("SELECT 1"), stop_with=signal.SIGINT, **options)

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(statement)

    def new_database(self, like="template1"):
        """Returns its URL."""
        name = f"site_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)


@contextmanager
def postgres(durable=False):
    initdb = Path(find_program("initdb", folders=sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
    with tempfile.TemporaryDirectory(prefix="cardcourt-postgres-") as folder:
        options = {"cwd": folder}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        setup = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        with Postgres(initdb.with_name("postgres"), durable, **options) as server:
            yield server


class Redis(Server):
    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis_client.from_url(self.url)
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(port, command, self.client.ping)
