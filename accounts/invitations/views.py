from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.current import required_staff
from accounts.invitations.services import MOST_DAYS, MOST_PLACES, USUAL_DAYS, invite
from accounts.models import Invitation
from accounts.pages import page_of, posted


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=60, required=False, help_text="Only staff see this.")
    places = forms.IntegerField(label="How many may use it", min_value=1, max_value=MOST_PLACES, initial=1)
    days = forms.IntegerField(label="Days that it lasts", min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS)


@login_required
def invitations(request: HttpRequest) -> HttpResponse:
    required_staff(request)
    form = InvitationForm(posted(request))
    if form.is_valid():
        invite(**form.cleaned_data)
        return redirect("invitations")
    page = page_of(request, Invitation.objects.open())
    return render(request, "accounts/invitations.html", {"form": form, "page": page})


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    required_staff(request)
    get_object_or_404(Invitation, pk=pk).delete()
    return redirect("invitations")
