import gc
import shutil

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from hypothesis import settings as hypothesis

from accounts.gms import gm_of, sign_up
from cardcourt.install import load_content
from tests.support import browser, programs
from tests.support.cast import PASSWORD, Visitor
from tests.support.catalogue import import_everything
from tests.support.site import Site

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis.load_profile("seeded")
# At the usual threshold, collecting takes a tenth of the run.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_itemcollected(item):
    for marker, fixtures in (("live", {"new_site", "chromium"}), ("browser", {"chromium"})):
        if fixtures & {*item.fixturenames}:
            item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow ones go first, so that the workers end together."""
    items.sort(key=lambda item: not item.get_closest_marker("live"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(scope="session")
def postgres():
    with programs.postgres() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRES:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every test starts from a new site: the teams, the standard ruleset, the starter sets and decks."""
    with django_db_blocker.unblock():
        load_content()


@pytest.fixture(scope="session")
def new_site(request, tmp_path_factory):
    """Makes a site that has never been started, or else a copy of one."""

    def make(like=None):
        site = Site(tmp_path_factory.mktemp("site") / "home")
        if like:
            shutil.copytree(like.home, site.home)
        if settings.ON_POSTGRES:
            template = like.env["DATABASE_URL"] if like else "template1"
            site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(template)
        return site

    return make


@pytest.fixture(scope="session")
def prepared_site(new_site):
    site = new_site()
    site.run("check_deck", "1")
    return site


@pytest.fixture
def site(new_site, prepared_site):
    """A site of this test's own, in other processes. `with site.serving():` starts it."""
    return new_site(like=prepared_site)


@pytest.fixture(scope="module")
def real_catalogue(django_db_setup, django_db_blocker):
    """Every real season and the six real checklists, for one module's tests. Returns each import's report."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield import_everything()
        transaction.set_rollback(True)


@pytest.fixture
def chromium():
    with browser.chromium() as running:
        yield running


def _member(name, **options):
    return Visitor(gm_of(sign_up(username=name, password=PASSWORD, **options)))


@pytest.fixture
def owner(db):
    return _member("owner")


@pytest.fixture
def friend(db):
    return _member("friend")


@pytest.fixture
def stranger(db):
    return _member("stranger")


@pytest.fixture
def staff(db):
    return _member("staff", staff=True)


@pytest.fixture
def anonymous(db):
    return Visitor(None)
