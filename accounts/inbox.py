from django.db.models import QuerySet

from accounts.models import GM, Notice


def notify(*, gm: GM, text: str, url: str = "", by: GM | None = None) -> None:
    """Nothing arrives that was caused `by` a GM whom this one has blocked."""
    if gm.user_id is not None and not (by and gm.blocks.filter(gm=by).exists()):
        Notice.objects.create(gm=gm, text=text, url=url)


def active_staff() -> QuerySet[GM]:
    return GM.objects.filter(user__is_staff=True, user__is_active=True)
