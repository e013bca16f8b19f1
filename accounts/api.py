from typing import Any

from django.contrib.auth import authenticate, update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.forms import BaseForm
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import required_gm
from accounts.forms import SignUpForm
from accounts.gms import gm_of
from accounts.invitations.services import join_site
from accounts.lockout import require_password
from accounts.mail.services import set_address
from accounts.models import GM, ApiToken, Notice, User
from accounts.passwords import set_password
from accounts.tokens import issue_token


def validated(serializer: type[serializers.BaseSerializer], request: Request, **options: Any) -> dict[str, Any]:
    given = serializer(data=request.data, context={"request": request}, **options)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a route that holds its input to the rules of a page's form."""
    if not form.is_valid():
        raise serializers.ValidationError({field: list(map(str, errors)) for field, errors in form.errors.items()})
    return form.cleaned_data


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=200, trim_whitespace=False, **options)


class GMSerializer(serializers.ModelSerializer):
    class Meta:
        model = GM
        fields = ["slug", "name", "kind"]


class PasswordSerializer(serializers.Serializer):
    password = password_field()


class NewPasswordSerializer(PasswordSerializer):
    new_password = password_field()

    def validate_new_password(self, password: str) -> str:
        validate_password(password, self.context["request"].user)
        return password


class EmailSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["email", "unconfirmed_email"]


class NewEmailSerializer(serializers.Serializer):
    email = serializers.EmailField(max_length=254, allow_blank=True, help_text="Empty for no mail.")
    password = password_field(required=False)


class CredentialsSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = password_field()


class SignUpSerializer(CredentialsSerializer):
    invitation = serializers.CharField(max_length=300, required=False, help_text="Where sign-up is by invitation.")


class TokenRequestSerializer(CredentialsSerializer):
    name = serializers.CharField(max_length=60, default="API")


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown once. Send it as `Authorization: Bearer <token>`.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class NoticeSerializer(serializers.ModelSerializer):
    class Meta:
        model = Notice
        fields = ["id", "text", "url", "read", "created"]
        read_only_fields = ["text", "url"]


class GMViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = GM.objects.all()
    serializer_class = GMSerializer
    lookup_field = "slug"


class AccountViewSet(viewsets.GenericViewSet):
    serializer_class = GMSerializer
    permission_classes = [AllowAny]

    @extend_schema(request=SignUpSerializer, responses={201: GMSerializer})
    def create(self, request: Request) -> Response:
        """Signs up."""
        user = join_site(**cleaned(SignUpForm(validated(SignUpSerializer, request))))
        return Response(GMSerializer(gm_of(user)).data, status=201)

    @action(detail=False, permission_classes=[IsAuthenticated])
    def me(self, request: Request) -> Response:
        return Response(GMSerializer(required_gm(request)).data)

    @extend_schema(request=NewEmailSerializer, responses=EmailSerializer)
    @action(detail=False, methods=["get", "put"], url_path="me/email", permission_classes=[IsAuthenticated])
    def email(self, request: Request) -> Response:
        """Your e-mail address. A new one takes your password, and is sent a link to confirm it."""
        assert isinstance(request.user, User)
        if request.method == "PUT":
            set_address(request=request, user=request.user, **validated(NewEmailSerializer, request))
        return Response(EmailSerializer(request.user).data)

    @extend_schema(request=NewPasswordSerializer, responses={204: None})
    @action(detail=False, methods=["put"], url_path="me/password", permission_classes=[IsAuthenticated])
    def password(self, request: Request) -> Response:
        """Changes your password, ends your other sessions, and revokes all your tokens, this one too."""
        assert isinstance(request.user, User)
        given = validated(NewPasswordSerializer, request)
        require_password(request, request.user, given["password"])
        set_password(user=request.user, password=given["new_password"])
        if request.session.session_key:
            update_session_auth_hash(request, request.user)
        return Response(status=204)


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.action == "create" else IsAuthenticated()]

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user__gm=required_gm(self.request))

    @extend_schema(request=TokenRequestSerializer, responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Trades a name and password for a token."""
        given = validated(TokenRequestSerializer, request)
        user = authenticate(request, username=given["username"], password=given["password"])
        if not isinstance(user, User):
            raise AuthenticationFailed("That GM name and password do not match.")
        token, secret = issue_token(user=user, name=given["name"])
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)


class NoticeViewSet(mixins.ListModelMixin, mixins.UpdateModelMixin, viewsets.GenericViewSet):
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer
    permission_classes = [IsAuthenticated]
    filterset_fields = ["read"]

    def get_queryset(self) -> QuerySet[Notice]:
        return required_gm(self.request).notices.all()
