from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.current import required_gm
from accounts.pages import page_of, posted, refusals_into
from cards.models import CardSet
from cards.sheets.options import Options
from cards.sheets.uploads import upload_sheet


class UploadForm(forms.Form):
    file = forms.FileField(label="Sheet", max_length=255, help_text="CSV or XLSX, up to 50 MB.")
    set = forms.CharField(required=False, max_length=115, help_text="For a checklist or card sheet: 2003-04 Bowman.")
    season = forms.CharField(required=False, max_length=20, help_text="For a season sheet without one: 2003-04.")
    skip_bad_rows = forms.BooleanField(required=False, label="Skip rows that have a problem")
    shared = forms.BooleanField(required=False, initial=True, label="Import into the shared catalogue")


@login_required
def imports(request: HttpRequest) -> HttpResponse:
    gm = required_gm(request)
    form = UploadForm(posted(request), request.FILES or None)
    if not gm.is_staff:
        del form.fields["shared"]
    if form.is_valid():
        with refusals_into(form):
            given = form.cleaned_data
            file, shared = given.pop("file"), given.pop("shared", False)
            return redirect(upload_sheet(gm=gm, file=file, options=Options(**given), shared=shared))
    return render(request, "sheets/imports.html", {"form": form, "page": page_of(request, gm.imports.defer("content"))})


@login_required
def import_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(required_gm(request).imports.defer("content"), pk=pk)
    sets = CardSet.objects.filter(pk__in=upload.report.get("sets", []))
    return render(request, "sheets/import.html", {"upload": upload, "sets": sets})
