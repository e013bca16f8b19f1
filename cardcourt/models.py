from django.db import models


class InstalledContent(models.Model):
    """Marks bundled content as loaded, so that what staff later change or delete stays so."""

    name = models.CharField(max_length=60, unique=True)
