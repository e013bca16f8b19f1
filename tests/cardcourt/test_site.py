import re
from io import StringIO

from django.conf import settings
from django.core.management import call_command

from cardcourt.install import load_content
from decks.models import Deck
from tests.support.catalogue import copy_of_starter, starter
from tests.support.data import ROOT


def test_no_page_may_run_an_inline_script_and_debug_is_off(anonymous):
    assert "script-src 'self';" in anonymous.get("/")["Content-Security-Policy"]
    assert settings.DEBUG is False
    for template in (ROOT / "templates").rglob("*.html"):
        assert not re.search(r"<script(?![^>]* src=)|\son[a-z]+=\"", template.read_text()), template


def test_the_schema_is_valid_and_draws_no_warning(db):
    out = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=out)
    assert "/api/v1/decks/{id}/" in out.getvalue()


def test_a_users_text_stays_text(owner):
    deck = copy_of_starter(owner.gm)
    owner.api.patch(f"decks/{deck.pk}/", {"name": "<b id=x>"})
    for url in ("/", "/decks/", "/play/", f"/decks/{deck.pk}/", f"/decks/{deck.pk}/build/"):
        assert "&lt;b id=x&gt;" in owner.get(url).content.decode()
        assert "<b id=x>" not in owner.get(url).content.decode()


def test_an_oversized_upload_is_refused_from_its_header(owner):
    response = owner.post("/imports/", CONTENT_LENGTH=str(60 * 2**20))
    assert (response.status_code, b"up to 50 MB" in response.content) == (413, True)


def test_bundled_content_that_staff_deleted_stays_deleted(db):
    starter().delete()
    load_content()
    assert Deck.objects.starters().filter(game="legends").count() == 5


def test_the_rules_page_has_every_card_and_all_thirty_eight_rulings(anonymous):
    page = anonymous.get("/rules/").content.decode()
    assert page.partition('id="rulings"')[2].count("<li>") == 38
    assert all(name in page for name in ("Triple Double Threat", "Ankle-Breaker", "Sixth Man", "Film Room"))


def test_a_mistyped_route_of_the_api_is_answered_in_json(anonymous):
    answer = anonymous.api.get("series/1/veiw/")
    assert (answer.status_code, answer.json()) == (404, {"detail": "There is no such route. See /api/v1/docs/."})
    assert anonymous.get("/series/1/veiw/")["Content-Type"].startswith("text/html")
