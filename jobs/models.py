from django.db import models
from django.utils import timezone

from accounts.models import GM


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Priority(models.IntegerChoices):
        MATCH = 0
        IMPORT = 10
        BACKGROUND = 20

    kind = models.CharField(max_length=40)
    payload = models.JSONField(default=dict)
    owner = models.ForeignKey(GM, null=True, blank=True, on_delete=models.SET_NULL, related_name="jobs")
    priority = models.SmallIntegerField(choices=Priority, default=Priority.BACKGROUND)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.PositiveSmallIntegerField(default=0, help_text="Per cent.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="At the present step.")
    outages = models.PositiveSmallIntegerField(default=0, help_text="Times that this step has waited for the database.")
    error = models.TextField(blank=True)
    traceback = models.TextField(blank=True, help_text="Of the last failure. Only staff see it.")
    # When a worker should next take the row: its due time while queued, the end of its lease while running.
    due = models.DateTimeField(default=timezone.now)
    relayed = models.DateTimeField(null=True, blank=True)
    claim = models.UUIDField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "priority", "due"]), models.Index(fields=["kind", "id"])]
        constraints = [models.CheckConstraint(condition=models.Q(progress__lte=100), name="job_progress_is_per_cent")]

    def __str__(self) -> str:
        return f"{self.kind} #{self.pk}"


class Heartbeat(models.Model):
    """One row: when any worker was last heard from."""

    seen = models.DateTimeField()


OPEN = (Job.Status.QUEUED, Job.Status.RUNNING)
