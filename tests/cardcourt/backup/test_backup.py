import errno
import gzip
import json
import sqlite3
import sys
from contextlib import closing
from io import StringIO
from zipfile import ZipFile

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

import decks.migrations
from accounts.models import Notice, User
from cardcourt.backup import archive, databases
from cardcourt.backup.databases import ask
from cardcourt.backup.restoring import restore
from cardcourt.backup.saving import back_up
from cardcourt.install import needs_migrating, prepare_home
from cards.models import Import
from decks.models import Deck
from matches.archive import result_of
from matches.models import League, Rating, Series
from rules.errors import Refusal
from tests.cardcourt.backup.inspecting import everything, rewritten
from tests.cardcourt.backup.reference import FOLDER, NOTES, UPLOAD
from tests.support import board


def in_manifest(change):
    def rewrite(content):
        change(manifest := json.loads(content))
        return json.dumps(manifest)

    return "manifest.json", rewrite


def command(*arguments):
    said = StringIO()
    call_command(*map(str, arguments), stdout=said, stderr=said)
    return said.getvalue()


@pytest.fixture
def later_release(tmp_path, settings, monkeypatch):
    """Call it to gain a migration that renames a column, and rewrites what it holds."""

    def install():
        [last] = MigrationLoader(None).graph.leaf_nodes("decks")
        (tmp_path / "later").mkdir()
        (tmp_path / "later/__init__.py").write_text(f"__path__ = [*__path__, *{list(decks.migrations.__path__)}]")
        (tmp_path / "later/9999_later.py").write_text(
            "from django.db import migrations\n"
            "class Migration(migrations.Migration):\n"
            f"    dependencies = [{last}]\n"
            "    operations = [\n"
            "        migrations.RenameField('deck', 'notes', 'remarks'),\n"
            """        migrations.RunSQL("UPDATE decks_deck SET remarks = 'Was: ' || remarks WHERE remarks <> ''"),\n"""
            "    ]\n"
        )
        monkeypatch.syspath_prepend(tmp_path)
        settings.MIGRATION_MODULES = {"decks": "later"}

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] == "later"]:
        del sys.modules[name]


@pytest.mark.parametrize("reference", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_the_backup_of_every_earlier_release_restores_whole(home, reference):
    restore(path=reference)

    assert not needs_migrating()
    assert (home / "secret-key").read_text() == "the-key-of-a-reference-backup"
    assert User.objects.get(username="Ann").password.startswith("pbkdf2_sha256$")
    assert Deck.objects.get(owner__name="Ann").notes == NOTES
    assert bytes(Import.objects.get(filename="mine.xlsx").content) == UPLOAD
    assert [str(member) for member in League.objects.get().memberships.all()] == ["Ann", "Ben", "Cy"]
    assert Rating.objects.count() == 2
    finished, running = Series.objects.filter(kind="played").order_by("id")
    assert result_of(finished).winner == finished.winner
    assert board.match_of(running).state.game == 2


def test_the_forms_that_a_site_had_kept_of_wrong_passwords_are_blanked(used_home):
    call_command(migrate.Command(), "accounts", "0001", verbosity=0)
    AccessAttempt.objects.create(post_data="new_password1=secret", get_data="a=secret", failures_since_start=3)
    prepare_home()
    assert list(AccessAttempt.objects.values_list("post_data", "get_data", "failures_since_start")) == [("", "", 3)]


def test_a_later_release_restores_the_tables_as_they_were_and_then_migrates_them(home, saved, later_release):
    later_release()
    restore(path=saved)
    assert (f"Was: {NOTES}",) in ask("SELECT remarks FROM decks_deck")


def test_an_upgrade_is_backed_up_first_and_the_older_release_can_go_back_to_it(
    used_home, later_release, settings, capsys, monkeypatch
):
    before = everything()
    later_release()
    with monkeypatch.context() as patch:
        patch.setattr(archive.os, "fsync", disk_is_full)
        with pytest.raises(Exception, match="not upgraded, because it could not be backed up first"):
            prepare_home()
    command("backup", used_home / "by-hand.backup")
    assert needs_migrating()

    prepare_home()
    prepare_home()
    [kept] = (used_home / "backups").iterdir()
    assert str(kept) in capsys.readouterr().err
    assert not needs_migrating()

    settings.MIGRATION_MODULES = {}
    replaced = restore(path=kept, replace=True).replaced
    assert everything() == before
    with pytest.raises(Refusal, match=r"newer Card Court: this release does not have the migration decks\.9999_later"):
        restore(path=replaced, replace=True)


def test_a_new_home_replaces_no_backup_takes_none_and_has_nothing_that_a_restore_must_ask_about(home, saved):
    prepare_home()
    good = saved.read_bytes()
    with pytest.raises(Refusal, match=r"Nobody has used this site \(home .*does not replace"):
        back_up(path=saved)
    assert saved.read_bytes() == good
    assert "Restored" in command("restore", saved)
    assert User.objects.count() == 2
    assert not (home / "backups").exists()


def test_a_backup_is_of_one_moment_and_keeps_nobody_from_writing(used_home, monkeypatch):
    other, add_table = connection.copy(), archive.Writer.add_table

    def add_and_meddle(writer, *table):
        add_table(writer, *table)
        other.cursor().execute("UPDATE matches_series SET version = 999")

    monkeypatch.setattr(archive.Writer, "add_table", add_and_meddle)
    with closing(other):
        manifest = back_up(path=used_home / "now.backup")
    with archive.reading(used_home / "now.backup") as backup:
        place = manifest.tables["matches_series"].columns.index("version")
        assert 999 not in [row[place] for row in backup.rows("matches_series")]
    assert Series.objects.filter(version=999).count() == manifest.tables["matches_series"].rows == 3


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_backup_overwrites_only_a_backup_and_only_once_it_is_whole(used_home, tmp_path, monkeypatch):
    path = tmp_path / "nightly.backup"
    assert json.loads(command("backup", path, "--json"))["bytes"] == len(first := path.read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(archive, "BUFFER", 64)
        patch.setattr("zipfile._ZipWriteFile.write", disk_is_full)
        with pytest.raises(Refusal, match="No space left"):
            back_up(path=path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], first)

    for wrong, why in ((used_home / "secret-key", "is not a backup"), (tmp_path, "not a file"), (path / "x", "Cannot")):
        with pytest.raises(Refusal, match=why):
            back_up(path=wrong)
    back_up(path=used_home / "one.backup")
    assert back_up(path=used_home / "two.backup").files == ["secret-key", "logos/garage.svg"]


def test_a_site_with_data_is_replaced_only_when_asked_and_stopped_and_is_kept(used_home, saved, monkeypatch):
    monkeypatch.setattr(databases, "PATIENCE_SECONDS", 0)
    newcomer = User.objects.create(username="Newcomer")
    with pytest.raises(Refusal, match=r"has data already \(accounts: 3, .*add --replace"):
        restore(path=saved)
    with closing(connection.copy()) as idle:
        idle.cursor().execute("SELECT COUNT(*) FROM accounts_gm").fetchall()
        with pytest.raises(Refusal, match="Stop the site"):
            restore(path=saved, replace=True)

    monkeypatch.setattr(databases, "PATIENCE_SECONDS", 60)
    kept = json.loads(command("restore", saved, "--replace", "--json"))["replaced"]
    assert not User.objects.filter(username="Newcomer").exists()
    assert User.objects.create(username="Latecomer").pk > newcomer.pk
    with ZipFile(kept) as before:
        assert b"Newcomer" in before.read("tables/accounts_user.jsonl")


def test_a_restore_that_fails_halfway_changes_nothing(used_home, saved, tmp_path):
    Notice.objects.all().delete()
    (used_home / "secret-key").write_text("changed")
    before, files = everything(), sorted(used_home.iterdir())
    orphans = rewritten(saved, tmp_path / "bad", "tables/accounts_gm.jsonl", lambda rows: rows.replace(b"[2,", b"[99,"))
    with pytest.raises(Refusal, match="its rows do not agree with each other"):
        restore(path=orphans, replace=True)
    assert everything() == before
    assert [path for path in sorted(used_home.iterdir()) if path not in files] == []
    assert (used_home / "secret-key").read_text() == "changed"


def test_a_file_that_cannot_be_trusted_is_refused_before_anything_is_touched(home, saved, tmp_path):
    whole, path = saved.read_bytes(), tmp_path / "given"
    middle = ZipFile(saved).getinfo("tables/matches_serieslog.jsonl").header_offset + 500
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE other (id)")
    with ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("manifest.json", "{}")

    def changed(*change):
        return rewritten(saved, path, *change).read_bytes()

    for content, why in [
        (b"", "is empty"),
        (b"Player,PPG\n", "is not a Card Court backup"),
        ((tmp_path / "other").read_bytes(), "It is a SQLite database"),
        ((tmp_path / "other.zip").read_bytes(), "is not a Card Court backup"),
        (gzip.compress(whole), "compressed with gzip"),
        (whole[: len(whole) // 2], "damaged or cut short"),
        (whole[:-1], "damaged or cut short"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "damaged or cut short"),
        (whole.replace(b"\n", b"\r\n"), "damaged or cut short"),
        (changed("tables/decks_slot.jsonl", lambda _: None), "damaged.*decks_slot"),
        (changed("tables/decks_slot.jsonl", lambda rows: rows.partition(b"\n")[2]), "decks_slot should have"),
        (changed("manifest.json", lambda _: "[]"), "damaged"),
        (changed(archive.LABEL, lambda _: "2"), "newer Card Court: it is in format 2"),
        (changed(*in_manifest(lambda it: it["migrations"].append(["trades", "0001"]))), r"newer .* trades\.0001"),
    ]:
        path.write_bytes(content)
        with pytest.raises(Refusal, match=why):
            restore(path=path, replace=True)
    for missing, why in ((tmp_path, "is not a file"), (tmp_path / "gone", "No such file")):
        with pytest.raises(Refusal, match=why):
            restore(path=missing)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("name", ["../outside", "/outside", "cardcourt.sqlite3", "backups/old.backup"])
def test_a_backup_puts_files_only_where_it_could_have_found_them(home, saved, tmp_path, name):
    path = rewritten(saved, tmp_path / "given", *in_manifest(lambda it: it["files"].append(name)))
    with ZipFile(path, "a") as more:
        more.writestr(f"home/{name}", "text")
    with pytest.raises(Refusal, match="is not a file that a backup may hold"):
        restore(path=path)
