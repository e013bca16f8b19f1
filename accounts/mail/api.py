from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import cleaned, password_field, validated
from accounts.mail import services
from accounts.mail.forms import ResetForm


class LinkSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=200, help_text="The last part of the link's path.")


class ForgottenSerializer(serializers.Serializer):
    email = serializers.EmailField(max_length=254)


class ResetSerializer(LinkSerializer):
    password = password_field()


class EmailConfirmationViewSet(viewsets.GenericViewSet):
    permission_classes = [AllowAny]

    @extend_schema(request=LinkSerializer, responses={204: None})
    def create(self, request: Request) -> Response:
        """Confirms the address to which the link was sent."""
        services.confirm_address(**validated(LinkSerializer, request))
        return Response(status=204)


class PasswordResetViewSet(viewsets.GenericViewSet):
    permission_classes = [AllowAny]

    @extend_schema(request=ForgottenSerializer, responses={202: None})
    def create(self, request: Request) -> Response:
        """Mails a link if a GM has confirmed this address, and answers the same if none has."""
        services.ask_for_reset(**validated(ForgottenSerializer, request))
        return Response(status=202)

    @extend_schema(request=ResetSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def finish(self, request: Request) -> Response:
        """Sets the password, ends the account's sessions and revokes its tokens."""
        given = validated(ResetSerializer, request)
        services.reset_password(token=given["token"], **cleaned(ResetForm(given)))
        return Response(status=204)
