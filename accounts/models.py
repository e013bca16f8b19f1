import secrets
from typing import ClassVar, Self

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from accounts.names import HOUSE_NAME, name_key, taken


class CaseBlindUsers(UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """In any case of any alphabet, which not every database can do for itself."""
        key = name_key(self.model.normalize_username(username))
        return self.filter(pk__in=[pk for pk, name in self.values_list("pk", "username") if name_key(name) == key])

    def has_taken(self, name: str, *, but_for: "User | None" = None) -> bool:
        """By a user, by a member whom staff have renamed, or by the House: GMs find each other by name."""
        key = name_key(self.model.normalize_username(name))
        others = self.exclude(pk=getattr(but_for, "pk", None) or 0).values_list("username", "gm__name")
        return any(name_key(used) == key for names in [[HOUSE_NAME], *others] for used in names if used)

    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        return self.filter(username=username).first() or self.named(username or "").earliest("pk")


class User(AbstractUser):
    # `email` holds an address only once it is confirmed, so whatever sends mail may trust it.
    unconfirmed_email = models.EmailField("unconfirmed address", blank=True)
    suspended_for = models.TextField(blank=True, help_text="Shown to an inactive user who tries to sign in.")

    objects: ClassVar[CaseBlindUsers] = CaseBlindUsers()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_unique_in_any_case")]

    def clean(self) -> None:
        """For the admin. A user may keep the name that they have."""
        super().clean()
        kept = User.objects.filter(pk=self.pk, username=self.username).exists()
        if self.username and not kept and User.objects.has_taken(self.username, but_for=self):
            raise ValidationError({"username": taken(self.username)})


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


def new_invitation_code() -> str:
    return secrets.token_hex(12)


class Invitations(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(used__lt=models.F("places"), expires__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets people sign up where sign-up is by invitation."""

    code = models.CharField(max_length=24, unique=True, default=new_invitation_code, editable=False)
    note = models.CharField(max_length=60, blank=True)
    places = models.PositiveSmallIntegerField()
    used = models.PositiveSmallIntegerField(default=0)
    expires = models.DateTimeField()

    objects = Invitations.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return f"{reverse('sign-up')}?invitation={self.code}"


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


class Block(models.Model):
    by = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="blocks")
    gm = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["by", "gm"], name="a_gm_is_blocked_once")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.gm}"


class AboutSomething(models.Model):
    """Names a thing of one of the kinds in `moderation.subjects`, and outlives it."""

    kind = models.SlugField()
    subject_id = models.BigIntegerField()
    title = models.CharField(max_length=200)
    owner = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    reason = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Report(AboutSomething):
    class Status(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        UNPUBLISHED = "unpublished"
        SUSPENDED = "suspended"

    by = models.ForeignKey(GM, on_delete=models.CASCADE, related_name="+")
    url = models.CharField(max_length=255)
    excerpt = models.TextField(blank=True, help_text="Its words when it was reported, which its owner may change.")
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN, db_index=True)
    settled_by = models.ForeignKey(GM, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject_id", "by"], condition=models.Q(status="open"), name="one_open_report_from_a_gm"
            )
        ]


class Takedown(AboutSomething):
    """While this row stands, its subject cannot be shared."""

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["kind", "subject_id"], name="a_thing_is_taken_down_once")]
