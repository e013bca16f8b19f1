import argparse
import sys

from benchmarks import drill
from benchmarks.drill.checks import CHECKS, Aftermath
from benchmarks.drill.faults import FAULTS
from benchmarks.drill.running import PAIRS, run_drill
from benchmarks.hosted import MODES, hosted


def passes(name: str, after: Aftermath) -> bool:
    found = {check.__name__: check(after) for check in CHECKS}
    answers, audit = after.traffic.answers, after.audit
    print(f"  {audit['finished']} Series recorded; the import is {audit['import']}, with {audit['lines']:,} lines")
    print(f"  {answers.total()} requests, by status {dict(answers)}; the slowest took {after.traffic.slowest:.1f} s")
    for problem in filter(None, found.values()):
        print(f"  found: {problem}")
    if name == "sabotage":
        wrong = [f"{check} noticed nothing" for check, problem in found.items() if not problem]
    else:
        wrong = [check for check, problem in found.items() if problem]
    print(f"  FAILED: {', '.join(wrong)}\n{after.log[-4000:]}" if wrong else "  passed", flush=True)
    return not wrong


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/drill", description=drill.__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"by default all of: {', '.join(FAULTS)}")
    parser.add_argument("--mode", choices=MODES, help="by default both")
    parser.add_argument("--series", type=int, default=200)
    parser.add_argument("--lines", type=int, default=20_000, help="in the imported sheet")
    given = parser.parse_args()
    if unknown := set(given.faults) - set(FAULTS):
        parser.error(f"there is no drill called {min(unknown)}")
    results = []
    for mode in [given.mode] if given.mode else MODES:
        with hosted(mode) as original:
            gms = original.call("benchmarks.community.make_gms", 2 * PAIRS)
            for name in given.faults or FAULTS:
                if mode == "scaled" or not FAULTS[name].scaled_only:
                    print(f"{name}, {mode}:", flush=True)
                    results.append(passes(name, run_drill(original, gms, name, given.series, given.lines)))
    print(f"{sum(results)} of {len(results)} drills passed.")
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main()
