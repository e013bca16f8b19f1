"""Making and finding GMs."""

from itertools import count

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from accounts.models import GM, User
from accounts.names import HOUSE_NAME, taken
from rules.errors import Refusal


def house_gm() -> GM:
    """The GM who owns the starter decks and sits behind the bots."""
    return GM.objects.get_or_create(kind=GM.Kind.HOUSE, defaults={"name": HOUSE_NAME, "slug": "house"})[0]


def gm_of(user: User) -> GM:
    """Made on demand, since the admin and `createsuperuser` make users too."""
    try:
        return user.gm
    except GM.DoesNotExist:
        return GM.objects.get_or_create(user=user, defaults={"name": user.username, "slug": free_slug(user.username)})[
            0
        ]


def free_slug(name: str) -> str:
    base = slugify(name) or "gm"
    used = {"house", *GM.objects.filter(slug__startswith=base).values_list("slug", flat=True)}
    return next(slug for number in count(1) if (slug := base if number == 1 else f"{base}-{number}") not in used)


def sign_up(*, username: str, password: str, staff: bool = False) -> User:
    try:
        with transaction.atomic():
            if User.objects.has_taken(username):
                raise Refusal(taken(username))
            user = User.objects.create_user(username, password=password, is_staff=staff, is_superuser=staff)
            gm_of(user)
    except IntegrityError as error:
        raise Refusal(taken(username)) from error
    return user


def find_member(name: str, *, by_slug: bool = False) -> GM:
    """One GM's name can be another's slug. People type names, and programs are given slugs."""
    members = GM.objects.filter(user__is_active=True)
    named, slugged = members.filter(name__iexact=name.strip()).first(), members.filter(slug=name.strip()).first()
    gm = (slugged or named) if by_slug else (named or slugged)
    if gm is None:
        raise Refusal(f"No GM is called “{name}”.")
    return gm
