"""A block keeps two GMs from starting anything together. What they have played stays in their records."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import GM, Block, User
from rules.errors import Refusal

MOST_BLOCKS = 1000

# Each is called with the two GMs, to end what is open between them.
BLOCKED: list[Callable[[GM, GM], None]] = []


@transaction.atomic
def block(*, by: GM, gm: GM) -> None:
    if gm == by:
        raise Refusal("You cannot block yourself.")
    if gm.user_id is None:
        raise Refusal(f"{gm} has no account, and so cannot reach you.")
    if by.blocks.count() >= MOST_BLOCKS:
        raise Refusal(f"A GM may block {MOST_BLOCKS:,} others. Unblock one first.")
    Block.objects.get_or_create(by=by, gm=gm)
    for listener in BLOCKED:
        listener(by, gm)


def unblock(*, by: GM, gm: GM) -> None:
    by.blocks.filter(gm=gm).delete()


def blockers_of(gm: GM) -> set[int]:
    return set(Block.objects.filter(gm=gm).values_list("by", flat=True))


def apart_from(gm: GM | None) -> set[int]:
    """Those who have blocked this GM, and those whom this GM has."""
    return blockers_of(gm) | set(gm.blocks.values_list("gm", flat=True)) if gm else set()


def unwelcome(other: GM) -> Refusal:
    return Refusal(f"{other} takes no challenges, results or league entries from you.")


def require_welcome(gm: GM, other: GM) -> None:
    if other.user_id is None:
        return
    if User.objects.filter(pk=other.user_id, is_active=False).exists():
        raise Refusal(f"{other} takes no challenges, results or league entries at present.")
    if other.pk not in apart_from(gm):
        return
    if gm.blocks.filter(gm=other).exists():
        raise Refusal(f"You have blocked {other}. Unblock them on your account page first.")
    raise unwelcome(other)
