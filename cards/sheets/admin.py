from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import GM
from cards.models import Import
from cards.sheets.promoting import promote_import
from rules.errors import Refusal


@admin.action(description="Promote their players and lines to the shared catalogue")
def promote(_admin: admin.ModelAdmin, request: HttpRequest, uploads: QuerySet[Import]) -> None:
    gm = GM.objects.get(user=request.user.pk)
    for upload in uploads.order_by("published"):
        try:
            report = promote_import(upload=upload, gm=gm)
        except Refusal as refusal:
            messages.error(request, f"{upload}: {refusal}")
        else:
            doubtful = f" Names to review: {len(report.unlinked):,}." if report.unlinked else ""
            messages.success(request, f"{upload} is now shared, as import {report.id}. {report.summary}{doubtful}")
