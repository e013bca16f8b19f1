from zipfile import ZipFile


def test_a_running_site_can_be_backed_up_but_not_restored(site, tmp_path):
    path = tmp_path / "site.backup"
    with site.serving():
        site.sign_up("ann").play()
        assert "Backed up" in site.run("backup", path).stdout
        refusal = site.run("restore", path, "--replace", status=1).stderr
    assert "Stop the site" in refusal
    with ZipFile(path) as backup:
        assert b'"finished"' in backup.read("tables/matches_series.jsonl")
        assert backup.read("home/secret-key") == (site.home / "secret-key").read_bytes()
