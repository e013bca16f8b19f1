from django.urls import path

from cards.hexhoops import views
from cards.hexhoops.api import ActionCardViewSet, SchemeViewSet

api = {"hexhoops/cards": ActionCardViewSet, "hexhoops/schemes": SchemeViewSet}
urlpatterns = [path("rules/hexhoops/", views.rules, name="hexhoops-rules")]
