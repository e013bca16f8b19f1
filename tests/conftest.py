import pytest
from django.conf import settings
from hypothesis import settings as hypothesis

from accounts.gms import gm_of, sign_up
from cardcourt.install import load_content
from tests.support import programs
from tests.support.cast import PASSWORD, Visitor

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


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
