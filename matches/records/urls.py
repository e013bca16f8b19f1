from django.urls import path

from matches.archive import views as archive
from matches.rivalries import views as rivalries
from matches.rivalries.api import RivalryViewSet

api = {"rivalries": RivalryViewSet}
urlpatterns = [
    path("history/", archive.series_list, name="history"),
    path("gms/<slug:slug>/", rivalries.gm_page, name="gm"),
    path("gms/<slug:slug>/vs/<slug:other_slug>/", rivalries.rivalry_page, name="rivalry"),
]
