from django.urls import path

from cards.collection import views

urlpatterns = [
    path("collection/", views.collection, name="collection"),
    path("cards/<int:pk>/owned/", views.mark_card, name="mark-card"),
    path("sets/<int:pk>/owned/", views.mark_numbers, name="mark-numbers"),
]
