from django.urls import path

from accounts.invitations import views
from accounts.invitations.api import InvitationViewSet

api = {"invitations": InvitationViewSet}
urlpatterns = [
    path("staff/invitations/", views.invitations, name="invitations"),
    path("staff/invitations/<int:pk>/revoke/", views.revoke, name="revoke-invitation"),
]
