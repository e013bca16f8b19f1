from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import validated
from accounts.current import current_gm, required_gm
from cards.pickup import sets
from cards.pickup.models import LONGEST_NAME, PickupCard, PickupSet


class PickupCardSerializer(serializers.ModelSerializer):
    abilities = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = PickupCard
        fields = ["name", "value", "offense", "defense", "zones", "abilities"]


class PickupSetSummarySerializer(serializers.ModelSerializer):
    owner = serializers.CharField(source="owner.slug", allow_null=True)
    size = serializers.IntegerField()

    class Meta:
        model = PickupSet
        fields = ["id", "name", "owner", "house", "published", "size"]


class PickupSetSerializer(PickupSetSummarySerializer):
    cards = PickupCardSerializer(many=True)

    class Meta(PickupSetSummarySerializer.Meta):
        fields = [*PickupSetSummarySerializer.Meta.fields, "cards"]


class PickupSheetSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    file = serializers.FileField()
    replace = serializers.BooleanField(default=False, help_text="Your set of this name, if you have one.")
    skip_bad_rows = serializers.BooleanField(default=False)


class RemarkSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    message = serializers.CharField()


class PickupImportSerializer(serializers.Serializer):
    set = serializers.IntegerField(allow_null=True, help_text="Null where nothing was saved.")
    cards = PickupCardSerializer(many=True)
    problems = RemarkSerializer(many=True)
    notes = RemarkSerializer(many=True)


class PickupPublishingSerializer(serializers.Serializer):
    published = serializers.BooleanField()


class PickupSetViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = PickupSet.objects.none()

    def get_serializer_class(self) -> type[PickupSetSummarySerializer]:
        return PickupSetSummarySerializer if self.action == "list" else PickupSetSerializer

    def get_queryset(self) -> QuerySet[PickupSet]:
        return PickupSet.objects.visible_to(current_gm(self.request)).with_sizes()

    @extend_schema(
        request={"multipart/form-data": PickupSheetSerializer},
        responses={201: PickupImportSerializer, 400: PickupImportSerializer},
    )
    def create(self, request: Request) -> Response:
        """Imports a sheet as a set of your own."""
        given = validated(PickupSheetSerializer, request)
        imported = sets.import_cards(owner=required_gm(request), content=given.pop("file").read(), **given)
        return Response(imported.as_json(), status=201 if imported.card_set else 400)

    @extend_schema(request=PickupPublishingSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        card_set = self.get_object()
        sets.publish_set(card_set=card_set, gm=required_gm(request), **validated(PickupPublishingSerializer, request))
        return self.retrieve(request)

    def destroy(self, request: Request, pk: str) -> Response:
        sets.delete_set(card_set=self.get_object(), gm=required_gm(request))
        return Response(status=204)
