import json
import subprocess
import sys
from pathlib import Path

from tests.support.data import ROOT
from tests.support.site import Api

# What would end the things that the other requests need comes in a second pass.
ENDINGS = "destroy|decline|withdraw|resign|undo|leave|hand_to_bot|abandon|claim|stop"
JSON = {"Accept": "application/json"}
TWO_PASSES = [[f"--exclude-operation-id-regex={ENDINGS}"], [f"--include-operation-id-regex={ENDINGS}"]]


def fuzz(site, *, seed, examples, phases, passes=TWO_PASSES):
    """Returns each pass's finished process, which fails if it met a server error."""
    site.program = (sys.executable, "-m", "django")
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.fuzzing.settings",
        "CARDCOURT_HOSTS": "testserver",
        "CARDCOURT_LIMITS": "off",
        "CARDCOURT_NBA_STATS_URL": "stand-in://missing",
        "PYTHONPATH": str(ROOT),
    }
    world = json.loads(site.run("shell", "-v0", "-c", "from tests.fuzzing.world import describe; describe()").stdout)
    real = site.home / "real-requests.json"
    real.write_text(json.dumps(world["requests"]))
    env = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("hooks.py")), "REAL_REQUESTS": str(real), "no_proxy": "*"}
    reports = []
    with site.serving("--no-worker"):
        # Schemathesis would wait only ten seconds for it.
        (site.home / "schema.json").write_text(json.dumps(Api(site.url).request("GET", "schema/", headers=JSON)))
        for selection in passes:
            command = [
                sys.executable, "-m", "schemathesis.cli", "run", "schema.json", f"--url={site.url}",
                f"--header=Authorization: Bearer {world['token']}", *selection,
                f"--seed={seed}", f"--max-examples={examples}", f"--phases={phases}", "--checks=not_a_server_error",
                "--generation-database=none", "--suppress-health-check=all", "--warnings=off", "--no-shrink",
                "--continue-on-failure", "--max-redirects=0", "--request-timeout=120", "--no-color",
            ]  # fmt: skip
            done = subprocess.run(command, env=site.env | env, cwd=site.home, capture_output=True, text=True)
            reports.append(done)
    return reports
