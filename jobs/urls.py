from django.urls import URLPattern

from jobs.api import JobViewSet

api = {"jobs": JobViewSet}
urlpatterns: list[URLPattern] = []
