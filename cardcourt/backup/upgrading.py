"""The backup that is taken before a site's tables change."""

import hashlib
from pathlib import Path

from django.utils import timezone

from cardcourt.backup.databases import database
from cardcourt.backup.files import backups_folder
from cardcourt.backup.saving import back_up
from rules.errors import Refusal


def back_up_before_upgrade() -> Path | None:
    """None for a new home, which has nothing to lose."""
    applied = database().migrations()
    if not applied:
        return None
    # Named for the migrations so far: an upgrade that keeps failing halfway neither fills the disk nor overwrites
    # the backup from before it began.
    state = hashlib.sha256(repr(applied).encode()).hexdigest()[:8]
    try:
        path = backups_folder() / f"before-upgrade-{timezone.localdate()}-{state}.backup"
        back_up(path=path, even_if_unused=True)
    except (Refusal, OSError) as error:
        raise Refusal(f"The site was not upgraded, because it could not be backed up first. {error}") from error
    return path
