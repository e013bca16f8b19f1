"""The kinds of thing that can be reported. They live in the apps above, which is why they are registered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet

from accounts.models import GM, AboutSomething


@dataclass(frozen=True)
class Kind:
    key: str
    noun: str
    model: type[Model]
    visible: Callable[[GM, str], QuerySet[Any]]  # to a GM who holds a link with this key
    owner: Callable[[Any], GM | None] = lambda subject: subject.owner
    lookup: str = "pk"
    url: Callable[[Any], str] = lambda subject: subject.get_absolute_url()
    excerpt: Callable[[Any], str] = lambda _subject: ""
    hold: Callable[[Any], object] = lambda _subject: None  # takes the locks that precede the Ledger's
    unpublish: Callable[[Any], object] | None = None
    lifted: Callable[[Any], object] = lambda _subject: None

    def find(self, name: str, *, gm: GM, key: str = "") -> Any:
        try:
            return self.visible(gm, key).filter(**{self.lookup: name}).first()
        except (ValueError, ValidationError):
            return None


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind


def kind_of(subject: Model) -> Kind:
    return next(kind for kind in KINDS.values() if isinstance(subject, kind.model))


def subject_of(row: AboutSomething) -> Any:
    """None once it has been deleted."""
    return KINDS[row.kind].model._default_manager.filter(pk=row.subject_id).first()
