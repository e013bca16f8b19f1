from django.urls import path

from matches.rivalries.api import RivalryViewSet
from matches.rivalries.views import rivalry_page

api = {"rivalries": RivalryViewSet}
urlpatterns = [path("gms/<slug:slug>/vs/<slug:other_slug>/", rivalry_page, name="rivalry")]
