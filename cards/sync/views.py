from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.current import required_gm
from accounts.pages import posted, refusals_into, wants_panel
from cards.seasons import season_name
from cards.sync.job import KIND, start_sync
from cards.sync.steps import FIRST_LEAGUE_TABLE, current_season, new_download
from jobs.models import OPEN, Job
from jobs.queue import cancel


class SyncForm(forms.Form):
    first = forms.CharField(
        label="First season",
        max_length=20,
        initial=season_name(FIRST_LEAGUE_TABLE),
        help_text="Earlier seasons, back to 1946-47, take one request for each player.",
    )
    last = forms.CharField(label="Last season", max_length=20, initial=lambda: season_name(current_season()))
    careers = forms.BooleanField(label="Fetch whole careers, for career totals", required=False, initial=True)


@login_required
def page(request: HttpRequest) -> HttpResponse:
    gm, job = required_gm(request), Job.objects.filter(kind=KIND).first()
    if not gm.is_staff:
        raise PermissionDenied("Only staff download into the shared catalogue.")
    running = job is not None and job.status in OPEN
    if wants_panel(request):
        return render(request, "sync/progress.html", {"job": job}) if running else HttpResponseClientRefresh()
    if job and "stop" in request.POST:
        cancel(job)
        return redirect("sync-stats")
    form = SyncForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            start_sync(gm=gm, download=new_download(**form.cleaned_data))
            return redirect("sync-stats")
    return render(request, "sync/page.html", {"form": form, "job": job, "running": running})
