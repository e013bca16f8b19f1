from django.urls import path

from cards import views
from cards.api import CardViewSet, PlayerViewSet, SetViewSet, TeamViewSet
from cards.rulesets import views as rulesets
from cards.rulesets.api import RulesetViewSet
from cards.sheets import views as sheets
from cards.sheets.api import ImportViewSet

api = {
    "cards": CardViewSet,
    "imports": ImportViewSet,
    "players": PlayerViewSet,
    "rulesets": RulesetViewSet,
    "sets": SetViewSet,
    "teams": TeamViewSet,
}
urlpatterns = [
    path("cards/", views.card_list, name="cards"),
    path("cards/<int:pk>/", views.card_page, name="card"),
    path("sets/", views.set_list, name="sets"),
    path("sets/<int:pk>/", views.set_page, name="set"),
    path("sets/<int:pk>/settings/", views.set_settings, name="set-settings"),
    path("imports/", sheets.imports, name="imports"),
    path("imports/<int:pk>/", sheets.import_page, name="import"),
    path("rules/", rulesets.rules, name="rules"),
]
