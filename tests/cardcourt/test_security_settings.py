import pytest

from cardcourt import backends, security
from tests.support.cast import PASSWORD, Visitor
from tests.support.site import Site

SITE = "https://court.example"


def test_an_https_site_passes_the_deployment_check(tmp_path):
    site = Site(tmp_path / "home")
    site.env["CARDCOURT_URL"] = SITE
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_behind_its_proxy_an_https_site_signs_a_gm_in_and_otherwise_redirects(owner, settings):
    for name, value in (security.https(SITE, hsts_days=1) | {"ALLOWED_HOSTS": ["testserver"]}).items():
        setattr(settings, name, value)
    browser, proxied = Visitor(None), {"X-Forwarded-Proto": "https", "Origin": SITE}
    browser.handler.enforce_csrf_checks = True
    assert (browser.get("/cards/").url, browser.get("/healthz").has_header("Location")) == (f"{SITE}/cards/", False)
    token = browser.get("/sign-in/", headers=proxied).cookies["csrftoken"]
    form = {"username": "owner", "password": PASSWORD, "csrfmiddlewaretoken": token.value}
    response = browser.post("/sign-in/", form, headers=proxied)
    assert (response.url, token["secure"], response.cookies["sessionid"]["secure"]) == ("/", True, True)
    assert response["Strict-Transport-Security"].startswith("max-age=86400;")


@pytest.mark.parametrize(
    ("url", "host"), [("http://192.168.1.20:8000", "192.168.1.20"), ("http://[::1]:8000", "[::1]")]
)
def test_a_plain_site_is_left_plain(url, host):
    assert (security.https(url, hsts_days=1), security.host_of(url)) == ({}, host)


def test_limits_are_read_by_name():
    assert security.limits("Sign-ups = 500, jobs=off,") == {"sign-ups": 500, "jobs": 0}
    assert security.limits("off") == {"all": 0}


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (security.limits, "jobs=0"),
        (security.limits, "jobs"),
        (security.by_invitation, "closed"),
        (security.host_of, "court.example"),
    ],
)
def test_a_mistaken_setting_stops_the_site_and_is_named(read, text):
    with pytest.raises(SystemExit, match=f"CARDCOURT_.*“{text}”"):
        read(text)


@pytest.mark.parametrize("url", ["nonsense", "mysql://me:secret@db/court", "postgres://me:secret@db:port/court"])
def test_an_unreadable_server_address_is_named_but_not_quoted(url, tmp_path):
    with pytest.raises(SystemExit, match=r"^DATABASE_URL cannot be read(?!.*secret)"):
        backends.database(url, tmp_path)
    with pytest.raises(SystemExit, match=r"^EMAIL_URL cannot be read(?!.*secret)"):
        backends.mail(url)
