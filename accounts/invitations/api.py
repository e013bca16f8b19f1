from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import IsAdminUser

from accounts.invitations.services import MOST_DAYS, MOST_PLACES, USUAL_DAYS, invite
from accounts.models import Invitation


class InvitationSerializer(serializers.ModelSerializer):
    places = serializers.IntegerField(min_value=1, max_value=MOST_PLACES, default=1)
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS, default=USUAL_DAYS, write_only=True)
    link = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "code", "link", "note", "places", "used", "days", "expires"]
        read_only_fields = ["used", "expires"]

    def get_link(self, invitation: Invitation) -> str:
        return self.context["request"].build_absolute_uri(invitation.get_absolute_url())


class InvitationViewSet(
    mixins.ListModelMixin, mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet
):
    """Staff only: the invitations that can still be used."""

    serializer_class = InvitationSerializer
    permission_classes = [IsAdminUser]

    def get_queryset(self) -> QuerySet[Invitation]:
        return Invitation.objects.open()

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = invite(**serializer.validated_data)
