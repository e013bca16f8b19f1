from django.urls import path

from accounts.moderation import views
from accounts.moderation.api import BlockViewSet, ReportViewSet, SuspensionViewSet, TakedownViewSet

api = {"blocks": BlockViewSet, "reports": ReportViewSet, "suspensions": SuspensionViewSet, "takedowns": TakedownViewSet}
urlpatterns = [
    path("gms/<slug:slug>/block/", views.block, name="block"),
    path("gms/<slug:slug>/unblock/", views.unblock, name="unblock"),
    path("report/<slug:kind>/<slug:name>/", views.new_report, name="new-report"),
    path("staff/reports/", views.queue, name="reports"),
    path("staff/reports/<int:pk>/", views.report_page, name="report"),
    path("staff/sanctions/", views.in_force, name="sanctions"),
    path("staff/takedowns/<int:pk>/lift/", views.lift, name="lift-takedown"),
    path("staff/suspensions/<slug:slug>/lift/", views.reinstate, name="reinstate"),
]
