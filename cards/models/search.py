from django.db import models


class SearchName(models.Model):
    """Each name that a card has borne, once. Searching these costs the same however many sets reprint them."""

    key = models.TextField(primary_key=True, help_text="A face's search key.")
    starts = models.TextField(help_text="The name from each of its words on, run together, each after a space.")

    def __str__(self) -> str:
        return self.key


class SearchTeams(models.Model):
    """Likewise each list of teams that a face has had."""

    key = models.CharField(max_length=80, primary_key=True)

    def __str__(self) -> str:
        return self.key
