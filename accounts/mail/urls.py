from django.urls import path

from accounts.mail import views
from accounts.mail.api import EmailConfirmationViewSet, PasswordResetViewSet

api = {"email-confirmations": EmailConfirmationViewSet, "password-resets": PasswordResetViewSet}
urlpatterns = [
    path("account/email/", views.address, name="email"),
    path("account/email/confirm/<str:token>/", views.confirm, name="confirm-email"),
    path("sign-in/forgotten/", views.forgotten, name="forgotten-password"),
    path("sign-in/reset/<str:token>/", views.reset, name="reset-password"),
]
