"""Real statistics and checklists. They are other people's files, so they are read in place."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

CHECKLISTS = {
    name: f"checklists/{name.lower().replace(' ', '-')}.csv"
    for name in (
        "1986-87 Fleer", "2003-04 Bowman", "2008-09 Topps Chrome", "2018-19 Prizm", "2024-25 Hoops", "2025-26 Topps"
    )
}  # fmt: skip


def real_data(name=""):
    for parent in ROOT.parents:
        if (parent / "shared/data/seasons.csv").is_file():
            return parent / "shared/data" / name
    pytest.skip("../shared/data is not here")
