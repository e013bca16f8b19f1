"""Backing up and restoring a site with the real catalogue and played Series, and moving it to PostgreSQL and back."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measuring import new_site
from tests.support import programs
from tests.support.data import CHECKLISTS, real_data
from tests.support.site import Site

SERIES = int(sys.argv[1]) if sys.argv[1:] else 2000


def measure(what: str, site: Site, command: str, path: Path) -> None:
    start = time.perf_counter()
    with subprocess.Popen([*site.program, command, path], env=site.env, stdout=subprocess.PIPE, text=True) as process:
        _, status, used = os.wait4(process.pid, 0)
        said = process.communicate()[0].strip()
    assert status == 0
    wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    print(
        f"{what}: {wall:.1f} s, {cpu:.1f} s of its own CPU, {used.ru_maxrss / 1e3:.0f} MB at most. {said}", flush=True
    )


def main() -> None:
    with new_site() as site, new_site() as moved, new_site() as back, programs.postgres() as postgres:
        path = site.home.with_name("site.backup")
        site.run("check_deck", 1)
        measure("Backup of a new site", site, "backup", path)
        site.run("import_sheet", real_data("seasons.csv"))
        for name, checklist in CHECKLISTS.items():
            site.run("import_sheet", real_data(checklist), "--set", name)
        site.run("play", "--series", SERIES, "--seed", 1, "--bots", "random,random")
        print(f"The database is {(site.home / 'cardcourt.sqlite3').stat().st_size / 1e6:.0f} MB.")
        moved.env["DATABASE_URL"] = postgres.new_database()
        measure("Backup of SQLite", site, "backup", path)
        measure("Restore into PostgreSQL", moved, "restore", path)
        measure("Backup of PostgreSQL", moved, "backup", path)
        measure("Restore into SQLite", back, "restore", path)


if __name__ == "__main__":
    main()
