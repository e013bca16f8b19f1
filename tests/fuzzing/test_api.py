from tests.fuzzing.running import fuzz


def test_a_short_run_finds_no_server_error(site):
    (done,) = fuzz(site, seed=1, examples=2, phases="fuzzing", passes=[[]])
    assert done.returncode == 0, done.stdout + done.stderr + site.log
