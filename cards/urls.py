from django.urls import include, path

from cards.api.cards import CardViewSet
from cards.api.players import PlayerViewSet
from cards.api.sets import SetViewSet
from cards.api.teams import TeamViewSet
from cards.collection.api import CollectionViewSet
from cards.pickup.api import PickupSetViewSet
from cards.rulesets.api import RulesetViewSet
from cards.sheets import views as sheets
from cards.sheets.api import ImportViewSet

api = {
    "cards": CardViewSet,
    "collection": CollectionViewSet,
    "imports": ImportViewSet,
    "pickup-sets": PickupSetViewSet,
    "players": PlayerViewSet,
    "rulesets": RulesetViewSet,
    "sets": SetViewSet,
    "teams": TeamViewSet,
}
urlpatterns = [
    path("", include("cards.views.urls")),
    path("", include("cards.collection.urls")),
    path("", include("cards.rulesets.urls")),
    path("", include("cards.pickup.urls")),
    path("imports/", sheets.imports, name="imports"),
    path("imports/<int:pk>/", sheets.import_page, name="import"),
]
