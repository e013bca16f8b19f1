"""What needs a particular database, whichever the other tests are run on."""

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import GM, User
from cardcourt.backup.databases import ask
from cardcourt.backup.restoring import restore
from cardcourt.backup.saving import back_up
from decks.models import Deck
from jobs.models import Job
from jobs.running import run_job
from matches.challenges.services import accept, send_challenge
from rules.errors import Refusal
from tests.cardcourt.backup.inspecting import everything, rewritten
from tests.support.catalogue import copy_of_starter, starter


def test_a_site_moves_to_postgresql_and_back_with_every_row_id_and_file(new_home, saved, tmp_path):
    seen, path = [], saved
    for vendor in ("sqlite", "postgresql", "sqlite"):
        with new_home(vendor) as home:
            restore(path=path)
            seen.append(everything())
            back_up(path=(path := tmp_path / "moved.backup"))
            newest = Deck.objects.latest("id").pk
            # The deck after the newest was deleted, and a link to it must not come to mean another.
            assert copy_of_starter(GM.objects.get(name="Ben")).pk == newest + 2
            assert (home / "logos/garage.svg").read_text() == "<svg/>"
            assert (home / "secret-key").stat().st_mode & 0o777 == path.stat().st_mode & 0o777 == 0o600
    assert seen[0] == seen[1] == seen[2]
    assert len(seen[0]["matches.Matchup"]) > 10


def test_a_row_that_postgresql_cannot_hold_is_named(new_home, saved, tmp_path):
    long = rewritten(saved, tmp_path / "a", "tables/accounts_gm.jsonl", lambda rows: rows.replace(b"Ann", b"A" * 151))
    with new_home("postgresql"):
        with pytest.raises(Refusal, match=r"accounts_gm does not fit PostgreSQL: its name has more than 150 .*id 2"):
            restore(path=long)
        assert ask("SELECT tablename FROM pg_tables WHERE schemaname IN ('public', 'cardcourt_restoring')") == []


def test_a_ruined_sqlite_file_is_set_aside_and_replaced(new_home, saved):
    with new_home("sqlite") as home:
        (home / "cardcourt.sqlite3").write_bytes(b"ruined" * 1000)
        with pytest.raises(Refusal, match="a database that cannot be read"):
            restore(path=saved)
        assert restore(path=saved, replace=True).replaced.read_bytes() == b"ruined" * 1000
        assert User.objects.count() == 2


def test_a_restore_drops_only_the_tables_that_card_court_made(new_home, saved):
    with new_home("postgresql") as home:
        restore(path=saved)
        ask("CREATE TABLE jobs_queue AS SELECT 7 AS id")
        assert "jobs_queue" not in back_up(path=home / "now.backup").tables
        restore(path=saved, replace=True)
        assert ask("SELECT id FROM jobs_queue") == [(7,)]

        ask("INSERT INTO django_migrations (app, name, applied) VALUES ('jobs', '9999_later', now())")
        with pytest.raises(Refusal, match="A newer release or another program made jobs_queue"):
            restore(path=saved, replace=True)
        assert ask("SELECT id FROM jobs_queue") == [(7,)]


def test_names_that_only_sqlite_tells_apart_are_named(new_home, saved, tmp_path, postgres, monkeypatch):
    def namesakes(rows):
        return rows.replace(b'"Ann"', '"Émile"'.encode()).replace(b'"Ben"', '"émile"'.encode())

    both = rewritten(saved, tmp_path / "a", "tables/accounts_user.jsonl", namesakes)
    postgres.execute("CREATE DATABASE knows_cases TEMPLATE template0 LC_CTYPE 'C.UTF-8'")
    monkeypatch.setattr(postgres, "new_database", lambda: postgres.url("knows_cases"))
    with new_home("postgresql"), pytest.raises(Refusal, match=r"Émile \(id 1\) and émile \(id 2\).* Rename"):
        restore(path=both)


def test_an_agreed_series_waits_while_sqlite_is_full(new_home, saved):
    def deliver():
        Job.objects.filter(pk=series.job_id).update(due=timezone.now())
        run_job(series.job_id)
        series.refresh_from_db()
        return series.status

    with new_home("sqlite"):
        restore(path=saved)
        ann, ben = GM.objects.get(name="Ann"), GM.objects.get(name="Ben")
        series = accept(challenge=send_challenge(gm=ann, opponent=ben, deck=starter()), gm=ben, deck=starter())
        ask("VACUUM")
        [(pages,)] = ask("PRAGMA page_count")
        options = connection.settings_dict["OPTIONS"]
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(options, "init_command", f"{options['init_command']};PRAGMA max_page_count={pages}")
            connection.close()
            assert [deliver() for _ in range(4)] == ["running"] * 4
        connection.close()
        assert deliver() == "finished"
