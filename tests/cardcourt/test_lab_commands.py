import json

import pytest

from jobs.models import Job
from matches.models import Series, Study
from tests.cardcourt.test_commands import run

pytestmark = pytest.mark.django_db


def test_odds_records_nothing_and_agrees_with_play():
    found = json.loads(run("odds", 1, 2, "--series", 12, "--seed", 7, "--bots", "quick,strong", "--json"))
    assert (Series.objects.count(), Study.objects.count(), Job.objects.count()) == (0, 0, 0)
    played = run("play", 1, 2, "--series", 12, "--seed", 7, "--bots", "quick,strong", "--json").splitlines()
    winners = [json.loads(line)["winner"] for line in played]
    assert (found["series"], found["wins"]) == (12, [winners.count(0), winners.count(1)])
    assert found["seconds"] > 0


def test_odds_are_the_same_on_one_process_and_on_two():
    arguments = "odds", 1, 2, "--series", 350, "--seed", 1, "--bots", "random,random", "--json"
    one, two = (json.loads(run(*arguments, "--workers", count)) | {"seconds": 0} for count in (1, 2))
    assert one == two


def test_odds_against_the_field_and_the_balance_report_are_printed_for_people():
    assert "Series won\n  Class of 2004" in run("odds", 1, "--series", 10)
    assert "A Game goes to overtime" in run("balance", 5, "--series", 10)
    assert len(json.loads(run("balance", "--series", 15, "--seed", 1, "--json"))["abilities"]) == 6


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("odds", 1, 5), "one format"),
        (("odds", 1, 2, "--bots", "quick"), "Name two bots"),
        (("odds", 1, "missing.txt"), "Cannot read"),
        (("balance", "--ruleset", 99), "no ruleset with the id 99"),
        (("odds", 1, 2, "--bots", "smart"), "Its bots are"),
        (("balance", "--bots", "quick,genius"), "no bot called"),
    ],
)
def test_a_refusal_names_its_cause(arguments, reason):
    assert reason in run(*arguments, status=1)
