"""A host's guests, and the page at which one claims their history: pages and API."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import GMSerializer, validated
from accounts.current import current_gm, required_gm
from accounts.models import GM
from accounts.pages import page_of
from matches.models import Series
from matches.results import claiming


def _guests_of(request: HttpRequest) -> QuerySet[GM]:
    return claiming.unclaimed_guests().filter(host=required_gm(request)).order_by("guest_key")


@login_required
@require_safe
@never_cache
def guests_page(request: HttpRequest) -> HttpResponse:
    page = page_of(request, _guests_of(request).annotate(played=Count("outcomes")))
    guests = [(guest, request.build_absolute_uri(claiming.claim_url(guest))) for guest in page]
    return render(request, "results/guests.html", {"page": page, "guests": guests})


@login_required
@require_POST
def change_guest(request: HttpRequest, slug: str) -> HttpResponse:
    host, guest = required_gm(request), get_object_or_404(_guests_of(request), slug=slug)
    if "renew" in request.POST:
        claiming.renew_claim_link(host=host, guest=guest)
        messages.success(request, f"{guest} has a new link, and the old one no longer works.")
    else:
        renamed = claiming.rename_guest(host=host, guest=guest, name=request.POST.get("guest_name", ""))
        messages.success(request, f"{guest} is now {renamed}.")
    return redirect("guests")


@never_cache
def claim_page(request: HttpRequest, token: str) -> HttpResponse:
    guest, gm = claiming.unclaimed_guests().filter(claim_token=token).first(), current_gm(request)
    if guest is None:
        return render(request, "refusal.html", {"message": claiming.LINK_IS_DEAD}, status=404)
    if request.method == "POST" and gm:
        claiming.claim_guest(gm=gm, token=token)
        messages.success(request, f"{guest}'s history is yours. You can dispute any result that was logged.")
        return redirect(gm)
    page = page_of(request, Series.objects.counted().of(guest).with_seats())
    return render(request, "results/claim.html", {"guest": guest, "page": page})


class GuestSerializer(serializers.ModelSerializer):
    claim_url = serializers.SerializerMethodField()

    class Meta:
        model = GM
        fields = ["slug", "name", "claim_token", "claim_url"]
        read_only_fields = ["slug"]

    def get_claim_url(self, guest: GM) -> str:
        return claiming.claim_url(guest)


class ClaimSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=40)


class GuestViewSet(viewsets.ReadOnlyModelViewSet):
    """Your guests who have not been claimed."""

    queryset = GM.objects.none()
    serializer_class = GuestSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[GM]:
        return _guests_of(self.request)

    @action(detail=True, methods=["post"])
    def rename(self, request: Request, slug: str) -> Response:
        """The name of another of your guests merges the two."""
        guest, given = self.get_object(), validated(GuestSerializer, request)
        return Response(GuestSerializer(claiming.rename_guest(host=required_gm(request), guest=guest, **given)).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-link")
    def renew_link(self, request: Request, slug: str) -> Response:
        renewed = claiming.renew_claim_link(host=required_gm(request), guest=self.get_object())
        return Response(GuestSerializer(renewed).data)

    @extend_schema(request=ClaimSerializer, responses=GMSerializer)
    @action(detail=False, methods=["post"])
    def claim(self, request: Request) -> Response:
        """Takes over the history of the guest whose token this is."""
        guest = claiming.claim_guest(gm=required_gm(request), **validated(ClaimSerializer, request))
        return Response(GMSerializer(guest).data)
