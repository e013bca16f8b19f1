from django.urls import include, path

from cards.api.cards import CardViewSet
from cards.api.players import PlayerViewSet
from cards.api.sets import SetViewSet
from cards.api.teams import TeamViewSet
from cards.collection.api import CollectionViewSet
from cards.exports.views import ExportViewSet
from cards.hexhoops import urls as hexhoops
from cards.pickup import urls as pickup
from cards.rulesets.api import RulesetViewSet
from cards.sheets.api import ImportViewSet, ReviewViewSet
from cards.shoebox.api import ShoeboxViewSet

api = {
    "cards": CardViewSet,
    "collection": CollectionViewSet,
    "exports": ExportViewSet,
    "imports": ImportViewSet,
    "players": PlayerViewSet,
    "reviews": ReviewViewSet,
    "rulesets": RulesetViewSet,
    "sets": SetViewSet,
    "shoebox": ShoeboxViewSet,
    "teams": TeamViewSet,
    **hexhoops.api,
    **pickup.api,
}
urlpatterns = [
    path("", include("cards.views.urls")),
    path("", include("cards.collection.urls")),
    path("", include("cards.rulesets.urls")),
    path("", include("cards.sheets.urls")),
    path("", include("cards.shoebox.urls")),
    *hexhoops.urlpatterns,
    *pickup.urlpatterns,
]
