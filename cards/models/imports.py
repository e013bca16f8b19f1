from django.db import models
from django.urls import reverse

from accounts.models import GM
from jobs.models import Job


class Import(models.Model):
    """One file brought into the catalogue, and how that went."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        REFUSED = "refused"

    by = models.ForeignKey(GM, null=True, blank=True, on_delete=models.SET_NULL, related_name="imports")
    shared = models.BooleanField(default=False)
    filename = models.CharField(max_length=255)
    content = models.BinaryField(default=bytes, help_text="Held only until the file has been read.")
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    report = models.JSONField(default=dict)
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])
