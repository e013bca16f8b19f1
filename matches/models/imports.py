"""Sheets of results, and what the names in them meant."""

from django.db import models
from django.urls import reverse

from accounts.models import GM
from jobs.models import Job
from matches.models.leagues import League
from matches.models.results import LoggedResult


class ResultImport(models.Model):
    """A sheet of results. It is read for a preview, and read again when its GM says to save it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PREVIEWED = "previewed"
        SAVED = "saved"
        REFUSED = "refused"
        UNDONE = "undone"

    by = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    league = models.ForeignKey(League, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    filename = models.CharField(max_length=255)
    content = models.BinaryField(default=b"")
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    report = models.JSONField(default=dict)
    results = models.ManyToManyField(LoggedResult, related_name="imports", help_text="Those that it added.")
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("result-import", args=[self.pk])


class KnownName(models.Model):
    """Whom a name meant in a GM's last import, so that it means the same in the next."""

    by = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()
    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "key"], name="a_name_means_one_gm")]
