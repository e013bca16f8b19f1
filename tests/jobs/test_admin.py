from smtplib import SMTPRecipientsRefused

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from cardcourt import post
from jobs.models import Job
from jobs.queue import cancel
from matches.board import reminders
from tests.support.catalogue import starter

JOBS = "/admin/jobs/job/"


@pytest.fixture
def job(owner):
    owner.api.post("series/", {"decks": [starter().pk] * 2})
    return Job.objects.get()


def test_a_job_is_deleted_only_once_it_has_ended(staff, job):
    chosen = {"action": "delete_selected", "_selected_action": job.pk}
    assert staff.post(JOBS, chosen | {"post": "yes"}).status_code == 403
    assert staff.post(f"{JOBS}{job.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "Cancel it first" in staff.submits(JOBS, **chosen)
    cancel(job)
    staff.post(JOBS, chosen | {"post": "yes"})
    assert not Job.objects.exists()


def test_a_user_with_an_open_job_can_be_deleted(staff, owner, job):
    staff.post(f"/admin/accounts/user/{owner.gm.user_id}/delete/", {"post": "yes"})
    assert (User.objects.count(), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize("kind", [post.JOB, reminders.JOB])
def test_only_staff_who_may_see_users_read_the_addresses_in_a_mail_job(staff, kind):
    User.objects.update(is_superuser=False)
    refused = repr(SMTPRecipientsRefused({"ann@example.com": (550, b"Unknown")}))
    job = Job.objects.create(kind=kind, payload={"address": "ann@example.com"}, traceback=refused)
    page = f"{JOBS}{job.pk}/change/"
    assert "ann@example.com" not in staff.reads(page)
    staff.gm.user.user_permissions.add(Permission.objects.get(codename="view_user"))
    assert staff.reads(page).count("ann@example.com") == 2
