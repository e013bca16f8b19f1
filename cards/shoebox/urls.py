from django.urls import path

from cards.shoebox import views

urlpatterns = [
    path("shoebox/", views.start, name="shoebox"),
    path("shoebox/from-season/", views.from_season, name="set-from-season"),
    path("shoebox/<int:pk>/", views.type_card, name="shoebox-set"),
    path("shoebox/<int:pk>/names/", views.names, name="shoebox-names"),
    path("shoebox/<int:pk>/cards/<int:card_pk>/", views.type_card, name="shoebox-card"),
    path("shoebox/<int:pk>/cards/<int:card_pk>/remove/", views.remove, name="shoebox-remove"),
]
