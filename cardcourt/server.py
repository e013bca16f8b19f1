"""`serve`: the web server, with a supervised worker beside it."""

import multiprocessing
import os
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from jobs.processes import exit_with_parent
from rules.errors import Refusal

EVERY_ADDRESS = ("0.0.0.0", "::")
WEB_THREADS = 8


def serve(
    *, host: str, port: int, announce: Callable[[str], None], lan: bool, web_processes: int, with_worker: bool
) -> None:
    # Imported here, because the web process imports this module before Django is set up.
    from accounts.address import remember
    from accounts.staff import invite_first_staff
    from cardcourt.lan import invitation, lan_addresses
    from jobs.crew import Crew
    from matches.board.clocks import allow_for_downtime

    nearby = lan_addresses() if lan else []
    address = _free_address(host, port)
    name = f"[{host}]" if ":" in host else host
    url = f"http://{'localhost' if host in EVERY_ADDRESS else name}:{port}"
    # Behind a proxy, the address that it listens on is of no use to a person.
    url = settings.SITE_URL or url
    os.environ.setdefault("CARDCOURT_HOSTS", "*" if host in EVERY_ADDRESS else name)
    os.environ["CARDCOURT_URL"] = settings.SITE_URL or (f"http://{nearby[0]}:{port}" if nearby else url)
    remember(os.environ["CARDCOURT_URL"])
    allow_for_downtime()
    token = invite_first_staff()
    connections.close_all()

    # A forked child would inherit the supervisor's thread in whatever state it was.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "cardcourt.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=web_processes,
        blocking_threads=WEB_THREADS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    )
    announce(f"Card Court is at {url}/")
    if nearby:
        announce(invitation(nearby, port, sys.stdout.encoding))
    if token:
        announce(f"Make the staff account with this one-time link: {url}{reverse('claim-staff', args=[token])}")
    command = [sys.executable, "-m", "cardcourt", "worker", "--parent", str(os.getpid())]
    crew = Crew(command, folder=Path(__file__).resolve().parent.parent, most=settings.WORKERS)
    with crew if with_worker else nullcontext():
        server.serve(target_loader=partial(_load_application, os.getpid()), wrap_loader=False)


def _load_application(parent: int) -> Any:
    exit_with_parent(parent)
    from cardcourt.wsgi import application

    return application


def _free_address(host: str, port: int) -> str:
    """Granian shares its port, so a second site on the same one would silently take half of the requests."""
    try:
        candidates = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(candidates, key=lambda candidate: candidate[0])
        socket.create_server((str(address[0]), port), family=family).close()
    except OSError as error:
        cause = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise Refusal(f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host.") from error
    return str(address[0])
