from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import current_gm
from cards.api.cards import Searching
from decks.api.serializers import DeckSerializer
from decks.browsing import with_records
from decks.editing import StaleDeck
from decks.models import Deck

KEY = OpenApiParameter("key", description="From an unlisted deck's link.")


class DeckRoutes(Searching):
    # What the groups of routes under /decks/ share.

    queryset = Deck.objects.none()
    serializer_class: Any = DeckSerializer
    filterset_class: Any = None

    def get_queryset(self) -> QuerySet[Deck]:
        key = self.request.query_params.get("key", "") if self.detail else ""
        return with_records(Deck.objects.visible_to(current_gm(self.request), key).for_listing())

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.detail else super().filter_queryset(queryset)

    def own_deck(self) -> Deck:
        deck = self.get_object()
        if deck.owner != current_gm(self.request):
            raise PermissionDenied("Only its owner may do that with a deck.")
        return deck

    def answer(self, request: Request, deck: Deck, status: int = 200) -> Response:
        fresh = self.get_queryset().get(pk=deck.pk)
        return Response(DeckSerializer(fresh, context={"request": request}).data, status=status)

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, StaleDeck):
            return Response({"detail": str(error), "version": self.get_object().version}, status=409)
        return super().handle_exception(error)
