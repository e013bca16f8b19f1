"""What the apps above ask about a thing that staff may have unpublished."""

from typing import Any

from django.db.models import Model, QuerySet

from accounts.models import Takedown
from accounts.moderation.subjects import kind_of
from rules.errors import Refusal


def takedown_of(subject: Model) -> Takedown | None:
    return Takedown.objects.filter(kind=kind_of(subject).key, subject_id=subject.pk).first()


def taken_down(kind: str) -> QuerySet[Any]:
    """Their ids, as a subquery."""
    return Takedown.objects.filter(kind=kind).values("subject_id")


def explanation(takedown: Takedown, noun: str) -> str:
    return f"Staff have unpublished this {noun}, and only they can let it be shared again. They say: {takedown.reason}"


def require_shareable(subject: Model) -> None:
    if takedown := takedown_of(subject):
        raise Refusal(explanation(takedown, kind_of(subject).noun))


def pass_on(original: Model, copy: Model) -> None:
    """A copy must not be the way round a takedown."""
    kind = kind_of(copy)
    if (takedown := takedown_of(original)) and (owner := kind.owner(copy)):
        Takedown.objects.create(kind=kind.key, subject_id=copy.pk, title=str(copy), owner=owner, reason=takedown.reason)
