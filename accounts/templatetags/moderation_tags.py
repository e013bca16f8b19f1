from typing import Any
from urllib.parse import urlencode

from django import template
from django.db.models import Model
from django.urls import reverse

from accounts.models import GM
from accounts.moderation import reports, takedowns
from accounts.moderation.subjects import KINDS, kind_of

register = template.Library()


@register.inclusion_tag("moderation/parts/links.html", takes_context=True)
def moderation(context: template.Context, subject: Model) -> dict[str, Any]:
    """For its owner, why staff unpublished a thing. For other GMs, the links to report it and to block a GM."""
    me, kind = context.get("me"), kind_of(subject)
    if me is None:
        return {}
    if not reports.may_report(me, subject):
        takedown = kind.unpublish and kind.owner(subject) == me and takedowns.takedown_of(subject)
        return {"why_unpublished": takedown and takedowns.explanation(takedown, kind.noun)}
    key = context["request"].GET.get("key")
    url = reverse("new-report", args=[kind.key, getattr(subject, kind.lookup)])
    links = {"noun": kind.noun, "report_url": f"{url}?{urlencode({'key': key})}" if key else url}
    if isinstance(subject, GM) and subject.user_id:
        return links | {"gm": subject, "blocked": me.blocks.filter(gm=subject).exists()}
    return links


@register.filter
def noun_of_kind(key: str) -> str:
    return KINDS[key].noun
