import sys

from django.apps import AppConfig
from django.conf import settings


class CardCourtConfig(AppConfig):
    name = "cardcourt"

    def ready(self) -> None:
        from accounts.limits import EVERY_LIMIT
        from cardcourt import moderated, post

        moderated.connect()
        post.connect()
        names = [limit.name for limit in EVERY_LIMIT]
        if unknown := sorted({*settings.LIMITS} - {*names, "all"}):
            sys.exit(f"CARDCOURT_LIMITS names “{unknown[0]}”. The limits are {', '.join(names)}.")
