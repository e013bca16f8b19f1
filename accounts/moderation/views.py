from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current import required_gm, required_staff
from accounts.models import GM, Report, Takedown
from accounts.moderation import blocks, reports, sanctions
from accounts.moderation.subjects import KINDS, subject_of
from accounts.pages import page_of, posted, refusals_into


class ReportForm(forms.Form):
    reason = forms.CharField(
        label="What is wrong?", max_length=reports.LONGEST_REASON, widget=forms.Textarea(attrs={"rows": 4})
    )


class SettleForm(forms.Form):
    outcome = forms.ChoiceField(choices=[(outcome, outcome) for outcome in reports.OUTCOMES])
    reason = forms.CharField(
        label="Your reason",
        max_length=reports.LONGEST_REASON,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Its owner is shown this, unless you dismiss the report.",
    )


@login_required
def block(request: HttpRequest, slug: str) -> HttpResponse:
    me, gm = required_gm(request), get_object_or_404(GM, slug=slug)
    if request.method != "POST":
        return render(request, "moderation/block.html", {"gm": gm})
    blocks.block(by=me, gm=gm)
    messages.success(request, f"You have blocked {gm}.")
    return redirect(gm)


@login_required
@require_POST
def unblock(request: HttpRequest, slug: str) -> HttpResponse:
    gm = get_object_or_404(GM, slug=slug)
    blocks.unblock(by=required_gm(request), gm=gm)
    messages.success(request, f"You have unblocked {gm}.")
    return redirect("account")


@login_required
def new_report(request: HttpRequest, kind: str, name: str) -> HttpResponse:
    gm = required_gm(request)
    subject = KINDS[kind].find(name, gm=gm, key=request.GET.get("key", "")) if kind in KINDS else None
    if subject is None:
        raise Http404
    form = ReportForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            made = reports.report(by=gm, subject=subject, **form.cleaned_data)
            if gm.is_staff:
                return redirect("report", made.pk)
            messages.success(request, "Staff have your report. Their answer will come to your inbox.")
            return redirect(made.url)
    return render(request, "moderation/new_report.html", {"form": form, "subject": subject, "kind": KINDS[kind]})


@login_required
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    required_staff(request)
    every = Report.objects.select_related("by", "owner", "settled_by")
    context = {
        "page": page_of(request, every.filter(status=Report.Status.OPEN)),
        "settled": every.exclude(status=Report.Status.OPEN).order_by("-id")[:10],
    }
    return render(request, "moderation/queue.html", context)


@login_required
def report_page(request: HttpRequest, pk: int) -> HttpResponse:
    staff, report, form = required_staff(request), get_object_or_404(Report, pk=pk), SettleForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            reports.settle(report=report, staff=staff, **form.cleaned_data)
            messages.success(request, f"The report of “{report}” is settled.")
            return redirect("reports")
    alike = Report.objects.filter(kind=report.kind, subject_id=report.subject_id).select_related("by")
    kind, subject = KINDS[report.kind], subject_of(report)
    context = {"report": report, "form": form, "kind": kind, "subject": subject, "alike": alike.order_by("-id")[:30]}
    return render(request, "moderation/report.html", context | {"can_unpublish": bool(subject and kind.unpublish)})


@login_required
@require_safe
def in_force(request: HttpRequest) -> HttpResponse:
    required_staff(request)
    context = {"page": page_of(request, Takedown.objects.select_related("owner")), "suspended": sanctions.suspended()}
    return render(request, "moderation/sanctions.html", context)


@login_required
@require_POST
def lift(request: HttpRequest, pk: int) -> HttpResponse:
    required_staff(request)
    takedown = get_object_or_404(Takedown, pk=pk)
    sanctions.lift(takedown=takedown)
    messages.success(request, f"{takedown.owner} may share “{takedown}” again.")
    return redirect("sanctions")


@login_required
@require_POST
def reinstate(request: HttpRequest, slug: str) -> HttpResponse:
    required_staff(request)
    gm = get_object_or_404(sanctions.suspended(), slug=slug)
    sanctions.reinstate(gm=gm)
    messages.success(request, f"{gm} can sign in again.")
    return redirect("sanctions")
