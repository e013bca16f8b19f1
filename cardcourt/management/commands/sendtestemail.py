from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's, with a sentence in place of a traceback."""

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except (ImproperlyConfigured, ValueError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"The mail server at {settings.EMAIL_HOST} did not take it: {error}") from error
