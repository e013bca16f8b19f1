"""Importing every real season: beside django-import-export, and then at ten times the size while decks are saved."""

import argparse
import csv
import io
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measuring import new_site, open_in_this_process, seconds, summary
from tests.support.data import real_data


def seasons(copies: int = 1, rows: int | None = None) -> bytes:
    """Each further copy is of other people, with other names and ids."""
    header, *lines = csv.reader(real_data("seasons.csv").read_text("utf-8").splitlines())
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([header, *lines[:rows]])
    for copy in range(1, copies):
        letter = chr(ord("a") + copy)
        for player, name, *rest in lines[:rows]:
            other = f"nba{copy}0{player[3:]}" if player[3:].isdecimal() else f"{letter}{player}"
            writer.writerow([other, f"{name}{letter}{letter}", *rest])
    return text.getvalue().encode()


def rows_a_second(importer: str, rows: int | None) -> float:
    """From the file's bytes to committed rows, in a new process and a new database."""
    content = seasons(rows=rows)
    with new_site() as site:
        open_in_this_process(site)
        # Neither side is timed while it loads its libraries.
        import pandas  # noqa: F401

        from benchmarks.import_export_resources import import_with
        from cards.models import SeasonLine
        from cards.sheets.importing import import_sheet
        from cards.sheets.options import Options

        if importer == "ours":
            taken = seconds(lambda: import_sheet(content, "seasons.csv", Options()))
        else:
            SeasonLine.objects.all().delete()
            taken = seconds(lambda: import_with(importer, content))
        count = content.count(b"\n") - 1
        assert SeasonLine.objects.count() >= count
        return count / taken


def compare(rows: int | None, rows_at_defaults: int) -> None:
    speeds = {}
    for importer, count in (("ours", rows), ("tuned", rows), ("defaults", rows_at_defaults)):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            speeds[importer] = pool.submit(rows_a_second, importer, count).result()
    print(f"Card Court: {speeds['ours']:,.0f} rows/s")
    for mode in ("tuned", "defaults"):
        print(f"django-import-export, {mode}: {speeds[mode]:,.0f} rows/s; ours is {speeds['ours'] / speeds[mode]:.1f}x")


def upload(content: bytes) -> float:
    """From the request to the status `done`, on a running site."""
    with new_site() as site, site.serving():
        api, other = site.sign_up("ann"), site.sign_up("bea")
        warming = api.post("imports/", text="Player,PPG\nA B,1.5", season="2003-04")
        api.outcome(f"imports/{warming['id']}/")
        deck = {"name": "Mine", "format": "set", "set": 1, "cards": list(range(1, 21))}
        other.post("decks/", **deck)
        start, saves = time.perf_counter(), []
        path = f"imports/{api.request('POST', 'imports/', files={'file': ('seasons.csv', content)})['id']}/"
        while (found := api.get(path))["status"] == "waiting":
            saves.append(seconds(lambda: other.post("decks/", **deck)))
            time.sleep(0.2)
        taken, rows = time.perf_counter() - start, content.count(b"\n") - 1
        assert found["report"]["counts"]["lines"] == {"new": rows}, found["report"]
        peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.worker().pid}/status").read_text())[0]) / 1024
        print(f"{rows:,} rows: {taken:.1f} s, the worker's peak {peak:.0f} MB. Saving a deck: {summary(saves)}")
        return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, help="of seasons.csv; all by default")
    parser.add_argument("--rows-at-defaults", type=int, default=27_011, help="for django-import-export's slow mode")
    parser.add_argument("--only", choices=["compare", "scale"])
    given = parser.parse_args()
    if given.only != "scale":
        compare(given.rows, given.rows_at_defaults)
    if given.only != "compare":
        once, tenfold = (upload(seasons(copies, given.rows)) for copies in (1, 10))
        print(f"Ten times the rows took {tenfold / once:.1f} times as long.")


if __name__ == "__main__":
    main()
