from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse


class CaseBlindUsers(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    objects: ClassVar[CaseBlindUsers] = CaseBlindUsers()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_unique_in_any_case")]


class GM(models.Model):
    """Whoever sits at a table. A GM outlives an account, so that opponents keep their records."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        HOUSE = "house"
        GUEST = "guest"  # named by another GM, its host
        VISITOR = "visitor"  # plays a bot without an account

    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.SET_NULL, related_name="gm")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    name = models.CharField(max_length=150)
    slug = models.SlugField(max_length=160, unique=True)
    host = models.ForeignKey("self", null=True, blank=True, on_delete=models.PROTECT, related_name="guests")
    guest_key = models.TextField(blank=True, editable=False, help_text="A guest's name, as it is compared.")
    claim_token = models.CharField(max_length=40, blank=True, editable=False, db_index=True)
    claimed_by = models.ForeignKey("self", null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "GM"
        ordering = ["slug"]
        constraints = [
            models.UniqueConstraint(fields=["kind"], condition=models.Q(kind="house"), name="one_house_gm"),
            models.UniqueConstraint(
                fields=["host", "guest_key"], condition=models.Q(claimed_by=None), name="a_host_names_a_guest_once"
            ),
            models.CheckConstraint(
                condition=models.Q(kind="guest", host__isnull=False, user=None)
                | (~models.Q(kind="guest") & models.Q(host=None, claimed_by=None)),
                name="only_a_guest_has_a_host",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gm", args=[self.slug])

    @property
    def is_house(self) -> bool:
        return self.kind == self.Kind.HOUSE

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_staff(self) -> bool:
        return self.user is not None and self.user.is_staff


class ApiToken(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class StaffInvite(models.Model):
    digest = models.CharField(max_length=64, unique=True)


class Notice(models.Model):
    """One message in a GM's inbox."""

    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=200, blank=True)
    read = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["gm", "read"])]

    def __str__(self) -> str:
        return self.text
