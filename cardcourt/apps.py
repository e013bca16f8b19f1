import sys
from datetime import timedelta

from django.apps import AppConfig
from django.conf import settings


class CardCourtConfig(AppConfig):
    name = "cardcourt"

    def ready(self) -> None:
        from accounts.limits import EVERY_LIMIT
        from cardcourt import moderated, post
        from cardcourt.personal.visitors import purge_visitors
        from jobs import upkeep

        moderated.connect()
        post.connect()
        upkeep.register("purge-visitors", purge_visitors, every=timedelta(days=1))
        names = [limit.name for limit in EVERY_LIMIT]
        if unknown := sorted({*settings.LIMITS} - {*names, "all"}):
            sys.exit(f"CARDCOURT_LIMITS names “{unknown[0]}”. The limits are {', '.join(names)}.")
