"""What must hold after a drill. Each check returns what is wrong, or nothing."""

from dataclasses import dataclass
from typing import Any

from benchmarks.drill.faults import Fault
from benchmarks.drill.rigged_worker import HOPELESS
from benchmarks.drill.traffic import HUNG, HUNG_SECONDS, Traffic


@dataclass(frozen=True)
class Aftermath:
    fault: Fault
    traffic: Traffic
    series: int
    lines: int
    audit: dict[str, Any]
    recovered: bool
    log: str


def each_series_is_recorded_once(after: Aftermath) -> str:
    # The site may also hold a Series whose acceptance was lost on the way back. That must be whole too.
    recorded, accepted = dict(after.audit["series"]), after.traffic.accepted
    if len(set(accepted)) != after.series:
        return f"{len(set(accepted))} Series were accepted, of {after.series}"
    wrong = [series for series in {*accepted, *recorded} if not recorded.get(series)]
    return f"Series {wrong[:10]} are not recorded exactly once" if wrong else ""


def each_series_is_rated_once(after: Aftermath) -> str:
    rated, finished = after.audit["rated"], after.audit["finished"]
    return f"the ratings count {rated:g} Series, of {finished}" if rated != finished else ""


def the_import_is_whole_or_absent(after: Aftermath) -> str:
    status, lines, staged = (after.audit[name] for name in ("import", "lines", "staged"))
    if (status, lines, staged) in (("done", after.lines, 0), ("refused", 0, 0)):
        return ""
    return f"the import is {status}, with {lines} of {after.lines} lines saved and {staged} staged"


def no_request_hung(after: Aftermath) -> str:
    hung = after.traffic.answers[HUNG]
    return f"{hung} requests had no answer in {HUNG_SECONDS} s" if hung else ""


def no_request_failed_without_cause(after: Aftermath) -> str:
    answers = after.traffic.answers.items()
    failed = {
        status: count for status, count in answers if count and status // 100 != 2 and status not in after.fault.excused
    }
    return f"requests failed, by status: {failed}" if failed else ""


def hopeless_jobs_stop_and_say_why(after: Aftermath) -> str:
    expected = HOPELESS if after.fault.rigging == "know_hopeless_jobs" else {}
    # An import may fail, if it leaves nothing behind.
    left = [job for job in after.audit["unfinished"] if (job["kind"], job["status"]) != ("import", "failed")]
    explained = [job for job in left if job["status"] == "failed" and expected.get(job["kind"], "\0") in job["error"]]
    return "" if len(left) == len(explained) == len(expected) else f"jobs were left so: {left[:5]}"


def health_told_of_it(after: Aftermath) -> str:
    down = after.fault.down
    return f"/healthz never said that the {down} was down" if down and down not in after.traffic.reported_down else ""


def the_site_recovered(after: Aftermath) -> str:
    return "" if after.recovered else "the site, or Celery's hold on Redis, did not recover"


CHECKS = (
    each_series_is_recorded_once,
    each_series_is_rated_once,
    the_import_is_whole_or_absent,
    no_request_hung,
    no_request_failed_without_cause,
    hopeless_jobs_stop_and_say_why,
    health_told_of_it,
    the_site_recovered,
)
