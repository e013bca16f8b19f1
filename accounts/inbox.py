from accounts.models import GM, Notice


def notify(*, gm: GM, text: str, url: str = "") -> None:
    if gm.user_id is not None:
        Notice.objects.create(gm=gm, text=text, url=url)
