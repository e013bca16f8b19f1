from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import ReadOnly
from jobs.models import Job
from jobs.queue import cancel


@admin.register(Job)
class JobAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "status", "owner", "progress", "attempts", "created", "error"]
    list_filter = ["status", "kind"]
    actions = ["cancel_jobs"]

    @admin.action(description="Cancel the selected jobs", permissions=["delete"])
    def cancel_jobs(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            cancel(job)
