from django.urls import path

from cards.pickup import views
from cards.pickup.api import PickupSetViewSet

api = {"pickup/sets": PickupSetViewSet}
urlpatterns = [
    path("rules/pickup/", views.rules, name="pickup-rules"),
    path("pickup/sets/", views.set_list, name="pickup-sets"),
    path("pickup/sets/import/", views.import_page, name="pickup-import"),
    path("pickup/sets/<int:pk>/", views.set_page, name="pickup-set"),
    path("pickup/sets/<int:pk>/cards.<slug:file_type>", views.export, name="pickup-export"),
    path("pickup/sets/<int:pk>/publish/", views.publish, name="pickup-publish"),
    path("pickup/sets/<int:pk>/delete/", views.delete, name="pickup-delete"),
]
