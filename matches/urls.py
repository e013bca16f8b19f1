from django.urls import path

from matches import views
from matches.api import SeriesViewSet
from matches.challenges import views as challenges
from matches.challenges.api import ChallengeViewSet
from matches.records import urls as record_urls

api = {"challenges": ChallengeViewSet, "series": SeriesViewSet, **record_urls.api}
urlpatterns = [
    path("play/", views.play, name="play"),
    path("series/<int:pk>/", views.series_page, name="series"),
    path("challenges/new/", challenges.new_challenge, name="new-challenge"),
    path("challenges/<int:pk>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:pk>/turn-down/", challenges.turn_down, name="turn-down"),
    *record_urls.urlpatterns,
]
