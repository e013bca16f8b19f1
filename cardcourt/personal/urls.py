from django.urls import path

from cardcourt.personal import views

api = {"accounts/me": views.PersonalViewSet}

urlpatterns = [
    path("account/export/", views.export_page, name="export-account"),
    path("account/delete/", views.deletion_page, name="delete-account"),
]
