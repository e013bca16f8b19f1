from django.urls import path, re_path

from matches.history import views
from matches.history.api import ExportView

urlpatterns = [
    path("history/", views.series_list, name="history"),
    re_path(r"^history\.(?P<file_type>csv|xlsx)$", views.export, name="export-history"),
    # A file's address has no closing slash, which the API's router would add.
    re_path(r"^api/v1/series/export\.(?P<file_type>csv|xlsx)$", ExportView.as_view(), name="export-series"),
]
