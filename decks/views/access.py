from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.current import current_gm, required_gm
from cards.search.filters import id_in
from decks.models import Deck

_PARTS = ("owner", "ruleset", "set", "team")


def visible_deck(request: HttpRequest, pk: int) -> Deck:
    """An unlisted deck is found only with the `key` from its link."""
    decks = Deck.objects.visible_to(current_gm(request), request.GET.get("key", ""))
    return get_object_or_404(decks.select_related(*_PARTS), pk=pk)


def own_deck(request: HttpRequest, pk: int) -> Deck:
    return get_object_or_404(required_gm(request).decks.select_related(*_PARTS), pk=pk)


def version_seen(request: HttpRequest) -> int | None:
    return id_in(request.POST["version"]) if "version" in request.POST else None
