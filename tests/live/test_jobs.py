"""Jobs in real Celery workers, embedded and on Redis."""

import psutil

from tests.support import programs
from tests.support.programs import wait_for


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_series_waits_for_the_worker_survives_its_death_and_no_process_outlives_the_server(site):
    with site.serving():
        api, worker = site.sign_up("ann"), site.worker()
        api.play()
        wait_for(lambda: api.get("jobs/", status="done")["count"], "the worker to fall idle")
        worker.suspend()
        series = api.post("series/", decks=[1, 2])
        assert (series["status"], series["result"]) == ("running", None)
        # As if the worker had claimed it, and died with it in hand.
        assert (
            site.evaluate("Job.objects.filter(kind='series', status='queued').update(status='running', attempts=1)")
            == 1
        )
        worker.kill()
        assert api.outcome(f"series/{series['id']}/")["status"] == "finished"

        processes = site.processes()
        site.server.kill()
        assert wait_for(lambda: all(map(has_ended, processes)), "the children to exit")


def test_an_upload_is_imported_by_the_worker(site):
    with site.serving():
        api = site.sign_up("ann")
        sheet = {"file": ("mine.csv", "Number,Player\n1,Tracy McGrady\n")}
        upload = api.request("POST", "imports/", files=sheet, data={"set": "2003-04 Shoebox"})
        assert api.outcome(f"imports/{upload['id']}/")["report"]["counts"]["cards"] == {"new": 1}


def test_on_redis_two_workers_share_the_jobs_and_go_on_when_it_is_flushed_or_killed(site):
    with programs.Redis() as broker:
        site.env["REDIS_URL"] = broker.url
        with site.serving("--no-worker", "--web-processes", "2"):
            api = site.sign_up("ann")
            wait_for(lambda: site.health()["worker"] == "down", "word that there is no worker")
            with site.started("worker"), site.started("worker"):
                wait_for(lambda: site.health()["ok"], "a healthy site")
                wait_for(lambda: api.play() and "cmdstat_lpush" in broker.client.info("commandstats"), "a message")
                started = [api.post("series/", decks=[1, 2])["id"] for _ in range(10)]
                broker.client.flushall()
                assert {api.outcome(f"series/{pk}/")["status"] for pk in started} == {"finished"}

                broker.process.kill()
                assert (api.play()["status"], site.health()["broker"]) == ("finished", "down")
        games, wins = site.evaluate("[Game.objects.count(), sum(seat.wins for seat in Seat.objects.all())]")
        assert games == wins >= 33


def test_a_second_site_on_the_same_port_is_refused(site):
    with site.serving():
        refused = site.run("serve", "--port", site.url.rpartition(":")[2], status=1)
    assert "Address already in use" in refused.stderr
    assert "Traceback" not in refused.stderr
