"""Installed away from the checkout, Card Court brings its templates, static files and starter content along."""

import re
import shutil
import site as python_site
import subprocess
import sys

import pytest

from tests.support.data import ROOT
from tests.support.programs import find_program
from tests.support.site import Site

pytestmark = pytest.mark.live


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it stands, committed to a repository of its own."""
    git, folder = find_program("git"), tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(git, "-c", "user.name=Tests", "-c", "user.email=tests@localhost", "commit", "-m", "Copy", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_pages_and_plays_a_series(source, repository, tmp_path):
    # The dependencies and the build backend are borrowed from this environment, so nothing is downloaded.
    pip, offline = (sys.executable, "-m", "pip"), ("--no-deps", "--no-index", "--no-build-isolation")
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(python_site.getsitepackages()[0])
    requirement = f"git+file://{repository}"
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, repository)
        (requirement,) = tmp_path.glob("*.whl")
    run(environment / "bin/python", "-m", "pip", "install", *offline, requirement, cwd=tmp_path)

    with Site(tmp_path / "home", program=[environment / "bin/cardcourt"]).serving() as site:
        api = site.sign_up("ann")
        assert api.play()["status"] == "finished"
        page = api.get("/decks/1/")
        assert "Michael Jordan" in page
        assert all(api.get(path) for path in re.findall(r'"(/static/[^"]+)"', page))
        assert "--accent" in api.get("/static/css/tokens.css")
