from django.contrib.auth import views as auth
from django.urls import path

from accounts import views
from accounts.api import AccountViewSet, GMViewSet, NoticeViewSet, TokenViewSet
from accounts.invitations import urls as invitations
from accounts.mail import urls as mail
from accounts.moderation import urls as moderation

api = {"accounts": AccountViewSet, "gms": GMViewSet, "notices": NoticeViewSet, "tokens": TokenViewSet}
api |= {**invitations.api, **mail.api, **moderation.api}

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-up/staff/<slug:token>/", views.sign_up, name="claim-staff"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="change-password"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("inbox/", views.inbox, name="inbox"),
    *invitations.urlpatterns,
    *mail.urlpatterns,
    *moderation.urlpatterns,
]
