"""While staff have a deck unpublished, a label stands for its name in every Series."""

from django.db.models import Q, QuerySet

from accounts.moderation.takedowns import takedown_of
from decks.models import Deck
from matches.models import Seat, Series
from matches.records.keeping import rename_decks


def mask_of(deck: Deck) -> str | None:
    """None for a deck whose name may be shown."""
    return _label(deck) if deck.visibility == Deck.Visibility.PRIVATE and takedown_of(deck) else None


def hold_series(deck: Deck) -> None:
    """Comes before `mask`, `unmask` and any lock on the deck: a Series that is ending needs the Ledger and the deck."""
    running = Series.objects.filter(pk__in=_seats(deck).values("series"), status=Series.Status.RUNNING)
    list(running.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def mask(deck: Deck) -> None:
    """Also where one of its names was typed into a result, for its owner or their guest."""
    names = {deck.name, *deck.seats.exclude(deck_name="").values_list("deck_name", flat=True)}
    named = Q(*(Q(deck_name__iexact=name) for name in names), _connector=Q.OR)
    _rename(_seats(deck).filter(named), _label(deck))


def unmask(deck: Deck) -> None:
    _rename(_seats(deck).filter(deck_name=_label(deck)), deck.name)


def _label(deck: Deck) -> str:
    return f"Unpublished deck {deck.pk}"


def _seats(deck: Deck) -> QuerySet[Seat]:
    return Seat.objects.filter(Q(deck=deck) | Q(Q(gm=deck.owner) | Q(gm__host=deck.owner), deck=None))


def _rename(seats: QuerySet[Seat], name: str) -> None:
    rename_decks(dict.fromkeys(seats.values_list("pk", flat=True), name))
