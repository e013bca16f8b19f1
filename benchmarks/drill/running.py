"""One drill, from a new site to what is left of it."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.drill.checks import Aftermath
from benchmarks.drill.faults import FAULTS, Fault, frozen
from benchmarks.drill.rig import Rig
from benchmarks.drill.traffic import Traffic
from benchmarks.hosted import Hosted
from tests.support.programs import PATIENCE_SECONDS

PAIRS = 4
MOST_SECONDS = 600
# The deadline in the drill where a job hangs.
JOB_SECONDS = 20
AUDIT = "benchmarks.drill.audit"


def run_drill(original: Hosted, gms: list[dict], name: str, series: int, lines: int) -> Aftermath:
    fault = FAULTS[name]
    with original.copy() as host:
        rig = Rig(host)
        if name == "hopeless-jobs":
            host.site.env["CARDCOURT_JOB_SECONDS"] = str(JOB_SECONDS)
        with rig.running(fault.rigging):
            traffic = Traffic(host.site.url, gms)
            if name == "hopeless-jobs":
                host.call(f"{AUDIT}.enqueue_hopeless_jobs")
            _strike_a_busy_site(rig, fault, traffic, series, lines)
            if name == "sabotage":
                host.call(f"{AUDIT}.sabotage")
                with frozen(rig.web()):
                    recovered = _has_recovered(rig, gms, seconds=1)
            else:
                recovered = _has_recovered(rig, gms)
        return Aftermath(fault, traffic, series, lines, host.call(f"{AUDIT}.audit"), recovered, host.site.log)


def _strike_a_busy_site(rig: Rig, fault: Fault, traffic: Traffic, series: int, lines: int) -> None:
    """Strikes twice: at a random stage of the import, and when half of the Series have been accepted."""

    def imported() -> int:
        jobs = traffic.ask("GET", "/api/v1/jobs/?kind=import", traffic.gms[0])
        return -1 if not jobs else 100 if jobs["results"][0]["finished"] else jobs["results"][0]["progress"]

    def wait_until(condition: Callable[[], object]) -> None:
        _until(lambda: condition() or any(pair.done() and pair.exception() for pair in pairs))

    def strike() -> None:
        _until(lambda: imported() >= 0)
        print(f"  striking with {len(traffic.accepted)} Series accepted and the import at {imported()}%", flush=True)
        fault.strike(rig)

    stage = random.choice((25, 45, 70))
    traffic.upload(lines)
    with ThreadPoolExecutor(PAIRS + 2) as pool:
        try:
            readers = [pool.submit(traffic.read, "/healthz"), pool.submit(traffic.read, "/", "/history/")]
            pairs = [pool.submit(traffic.agree_on_series, n, len(range(n, series, PAIRS))) for n in range(PAIRS)]
            wait_until(lambda: traffic.accepted and imported() >= stage)
            strike()
            wait_until(lambda: len(traffic.accepted) >= series / 2)
            strike()
            _until(lambda: all(pair.done() for pair in pairs))
            rig.host.call(f"{AUDIT}.wait_for_the_jobs", MOST_SECONDS - 60)
        finally:
            traffic.ending.set()
        for thread in (*readers, *pairs):
            thread.result()


def _has_recovered(rig: Rig, gms: list[dict], seconds: float = PATIENCE_SECONDS) -> bool:
    """Workers get by without Redis, so finished jobs alone would not show that Celery is listening again."""

    def is_well() -> bool:
        redis = rig.host.redis
        listening = not redis or sum(one["cmd"] == "brpop" for one in redis.client.client_list()) >= len(rig.workers())
        return listening and bool(Traffic(rig.site.url, gms).ask("GET", "/healthz?all"))

    return _until(is_well, seconds)


def _until(condition: Callable[[], object], seconds: float = MOST_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True
