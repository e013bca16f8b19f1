import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.fuzzing.running import fuzz
from tests.support import programs
from tests.support.site import Site

parser = argparse.ArgumentParser(prog="scripts/fuzz", description="Looks for server errors in the API.")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--examples", type=int, default=50, help="random requests to each operation")
parser.add_argument("--phases", default="examples,coverage,fuzzing", help="those of Schemathesis")
given = parser.parse_args()

with ExitStack() as stack:
    site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home")
    if os.environ.get("TEST_DATABASE") == "postgres":
        site.env["DATABASE_URL"] = stack.enter_context(programs.postgres()).new_database()
    site.run("check_deck", "1")
    passes = fuzz(site, **vars(given))
    print(*(done.stdout + done.stderr for done in passes), site.log, sep="\n")
    sys.exit(any(done.returncode for done in passes) or "Traceback" in site.log)
