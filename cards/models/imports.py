"""An import, and the rows that carry it through: staged lines, what it replaced, and what waits for review."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse

from accounts.models import GM
from cards.models.base import OWNER_OR_SHARED, Imported, Owned, Season
from jobs.models import Job


class Import(models.Model):
    """One file brought into the catalogue, and how that went."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PREVIEW = "preview"
        DONE = "done"
        REFUSED = "refused"
        UNDONE = "undone"

    by = models.ForeignKey(GM, null=True, blank=True, on_delete=models.SET_NULL, related_name="imports")
    shared = models.BooleanField(default=False)
    filename = models.CharField(max_length=255)
    content = models.BinaryField(default=bytes, help_text="Held only until the import has ended.")
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    previewed = models.BooleanField(default=False, help_text="If it cannot be saved, it returns to its preview.")
    confirmed = models.BooleanField(default=True)
    plan = models.BinaryField(default=bytes, help_text="Held between staging and publishing.")
    report = models.JSONField(default=dict)
    job = models.ForeignKey(Job, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    published = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def serves(self) -> int | None:
        """The owner of the rows that it brings."""
        return None if self.shared else self.by_id


class StagedLine(Season):
    """A season line on its way in. One statement then publishes all of a batch."""

    source = models.ForeignKey(Import, on_delete=models.CASCADE, db_constraint=False, related_name="+")
    batch = models.BigIntegerField(help_text="Tells apart two workers' tries at one import.")
    line = models.BigIntegerField(null=True, help_text="The line that it replaces.")
    player = models.BigIntegerField(help_text="-1 is the first player whom the import adds.")

    class Meta:
        pass


class Replaced(models.Model):
    """What a row held before an import changed it."""

    source = models.ForeignKey(Import, on_delete=models.CASCADE, db_constraint=False, related_name="+")
    batch = models.BigIntegerField()
    table = models.CharField(max_length=20)
    row = models.BigIntegerField()
    earlier = models.BigIntegerField(null=True, db_index=True, help_text="The import that it came from until then.")
    fields = models.JSONField(encoder=DjangoJSONEncoder)


class AlsoBrought(models.Model):
    """What an import said of a row that it left unchanged. It takes effect if the row's own import is undone."""

    source = models.ForeignKey(Import, on_delete=models.CASCADE, db_constraint=False, related_name="+")
    batch = models.BigIntegerField()
    table = models.CharField(max_length=20)
    row = models.BigIntegerField(db_index=True)
    fields = models.JSONField(encoder=DjangoJSONEncoder)


class HeldLine(Season, Imported):
    """A season line that waits until somebody says whose it is."""

    name = models.CharField(max_length=100)
    born = models.PositiveSmallIntegerField(null=True)
    scheme = models.CharField(max_length=10, blank=True)
    external_id = models.CharField(max_length=40, blank=True)
    candidates = models.JSONField(default=list, help_text="The ids of the players whom it may belong to.")

    class Meta:
        ordering = ["name", "year", "id"]


class NameChoice(Owned):
    """Whom a reviewer said that a name means, in one season and on one team."""

    key = models.CharField(max_length=400)
    year = models.PositiveSmallIntegerField()
    teams = models.CharField(max_length=80, blank=True)
    player = models.ForeignKey(
        "cards.Player", null=True, blank=True, on_delete=models.CASCADE, related_name="+", help_text="Empty: nobody."
    )

    class Meta:
        constraints = [models.UniqueConstraint("key", "year", "teams", OWNER_OR_SHARED, name="a_name_is_chosen_once")]

    def __str__(self) -> str:
        return f"{self.key}, {self.year}"
