from django.urls import path

from matches.records import views
from matches.records.api import RatingViewSet, RecordViewSet

api = {"ratings": RatingViewSet, "records": RecordViewSet}
urlpatterns = [
    path("gms/<slug:slug>/", views.gm_page, name="gm"),
    path("leaderboard/", views.leaderboard_page, name="leaderboard"),
    path("records/", views.book_page, name="record-book"),
    path("records/decks/<int:pk>/panel/", views.deck_panel, name="deck-record"),
    path("records/cards/<int:pk>/panel/", views.card_panel, name="card-record"),
]
