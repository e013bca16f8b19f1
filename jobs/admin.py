from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from accounts.admin import ReadOnly
from jobs.models import OPEN, Job
from jobs.queue import HANDLERS, cancel, retry
from rules.errors import Refusal


@admin.register(Job)
class JobAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "status", "owner", "progress", "attempts", "created", "error"]
    list_filter = ["status", "kind"]
    list_select_related = ["owner"]
    fields = [
        "kind",
        "status",
        "error",
        "last_failure",
        "owner",
        "payload",
        "progress",
        "attempts",
        "outages",
        "created",
        "due",
        "finished",
    ]
    actions = ["retry_jobs", "cancel_jobs"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Like reports and invitations, jobs are for all staff."""
        return self.has_module_permission(request)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        """Whatever waits for an open job would wait for ever. Cancelling it closes that too."""
        return super().has_delete_permission(request, obj) and not (obj and obj.status in OPEN)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if unfinished := next((job for job in objs if job.status in OPEN), None):
            messages.error(request, f"{unfinished} has not ended, so it cannot be deleted. Cancel it first.")
        return super().get_deleted_objects(objs, request)

    def get_fields(self, request: HttpRequest, obj: Job | None = None) -> Any:
        """Addresses are for those who may see users. A mail server quotes the one that it refuses."""
        fields = super().get_fields(request, obj)
        handler = HANDLERS.get(obj.kind) if obj else None
        if handler and handler.sends_mail and not request.user.has_perm("accounts.view_user"):
            return [field for field in fields if field not in ("payload", "last_failure")]
        return fields

    @admin.display
    def last_failure(self, job: Job) -> str:
        return format_html('<pre style="white-space: pre-wrap">{}</pre>', job.traceback or "-")

    @admin.action(description="Retry the selected jobs", permissions=["view"])
    def retry_jobs(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        retried = 0
        for job in jobs:
            try:
                retry(job)
                retried += 1
            except Refusal as refusal:
                messages.error(request, f"{job} cannot be retried. {refusal}")
        if retried:
            messages.success(request, f"{retried} job{pluralize(retried)} will be tried again.")

    @admin.action(description="Cancel the selected jobs", permissions=["view"])
    def cancel_jobs(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            cancel(job)
