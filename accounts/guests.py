"""GMs without an account: guests, whom another GM names, and visitors, who just sit down."""

import secrets
import unicodedata

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from accounts.models import GM
from rules.errors import Refusal

LONGEST_NAME, MOST_GUESTS = 60, 1000


def tidy_name(name: str) -> str:
    visible = "".join(c for c in name if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def name_key(name: str) -> str:
    return tidy_name(name).casefold().rstrip(".")


def check_name(name: str) -> str:
    name = tidy_name(name)
    if not name:
        raise Refusal("A guest needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A guest's name may have up to {LONGEST_NAME} characters.")
    return name


def guests_by_key(host: GM) -> dict[str, GM]:
    """The GM that each name means to this host. A guest who has been claimed stands for the member who claimed it."""
    guests = host.guests.select_related("claimed_by").order_by("id")
    return {guest.guest_key: guest.claimed_by or guest for guest in guests}


def guest_of(*, host: GM, name: str) -> GM:
    """The host's guest of this name, in any case or spacing, made on first use."""
    name = check_name(name)
    unclaimed = GM.objects.filter(host=host, guest_key=name_key(name), claimed_by=None)
    if guest := unclaimed.first():
        return guest
    if not host.is_house and host.guests.count() >= MOST_GUESTS:
        raise Refusal(f"A GM may name up to {MOST_GUESTS:,} guests.")
    try:
        with transaction.atomic():
            return GM.objects.create(
                kind=GM.Kind.GUEST,
                host=host,
                name=name,
                guest_key=name_key(name),
                slug=_slug(name),
                claim_token=new_claim_token(),
            )
    except IntegrityError:  # Two requests named the same new guest together.
        return unclaimed.get()


def speaks_for(by: GM, gm: GM) -> bool:
    """A GM answers for themselves, and a host for a guest."""
    return by.pk == (gm.host_id or gm.pk)


def new_claim_token() -> str:
    return secrets.token_urlsafe(24)


def new_visitor() -> GM:
    return GM.objects.create(kind=GM.Kind.VISITOR, name="Newcomer", slug=_slug("visitor"))


def _slug(name: str) -> str:
    """With a suffix, so that the plain name stays free for a member."""
    return f"{slugify(name)[:LONGEST_NAME] or 'guest'}-{secrets.token_hex(4)}"
