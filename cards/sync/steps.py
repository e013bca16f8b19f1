"""A download, one request a step. Whatever is saved stays saved, so starting again carries on from there."""

import time
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from cards.seasons import parse_season, season_name
from cards.sheets.importing import finish_interrupted
from cards.sync import client, saving
from rules.errors import Refusal

# LeagueDashPlayerStats has nothing earlier.
FIRST_LEAGUE_TABLE = 1996
PAUSE_SECONDS = 1.0
MOST_TRIES = 3
CAREERS_AN_IMPORT = 40
_LONGEST_SLEEP = 1.0


def current_season() -> int:
    today = timezone.now()
    return today.year - (today.month < 11)


@dataclass
class Download:
    first: int
    last: int
    careers: bool
    pause: float
    seasons: list[int]
    players: list[Any] | None = None  # each an id and a name; None until NBA.com's list has been fetched
    debutants: list[int] = field(default_factory=list)
    rows: list[saving.Row] = field(default_factory=list)
    done: int = 0
    unreadable: int = 0
    tries: int = 0
    not_before: float = 0
    doing: str = "Starting"

    @property
    def progress(self) -> int:
        left = len(self.seasons) + (1 if self.players is None else len(self.players))
        return 100 * self.done // (self.done + left + 1)

    @property
    def outcome(self) -> str:
        skipped = f" Players with a line that could not be read: {self.unreadable}." if self.unreadable else ""
        return f"{season_name(self.first)} to {season_name(self.last)} are up to date.{skipped}"


def new_download(*, first: str = "", last: str = "", careers: bool = True, pause: float | None = None) -> Download:
    end = parse_season(last) if last else current_season()
    start = parse_season(first) if first else min(FIRST_LEAGUE_TABLE, end)
    if end > current_season():
        raise Refusal(f"The latest season that NBA.com has is {season_name(current_season())}.")
    if start > end:
        raise Refusal(f"The first season, {season_name(start)}, is after the last, {season_name(end)}.")
    seasons = [year for year in range(max(start, FIRST_LEAGUE_TABLE), end + 1) if not saving.season_is_saved(year)]
    return Download(start, end, careers, PAUSE_SECONDS if pause is None else pause, seasons)


def step(download: Download) -> bool:
    """False once there is nothing left. Raises Refusal when NBA.com keeps failing."""
    if download.players == [] and not download.seasons:
        _finish(download)
        return False
    if not (download.done or download.tries):
        finish_interrupted()
    wait = download.not_before - time.time()
    time.sleep(min(max(wait, 0), _LONGEST_SLEEP))
    if wait > _LONGEST_SLEEP:
        return True
    try:
        _fetch_next(download)
    except client.Unavailable as trouble:
        download.tries += 1
        if download.tries >= MOST_TRIES:
            save_fetched(download)
            resume = "What was downloaded is saved, and starting again carries on from there."
            raise Refusal(f"{trouble} That was try {MOST_TRIES} of {MOST_TRIES}. {resume}") from trouble
        download.doing = f"{trouble} Trying again"
    else:
        download.tries, download.done = 0, download.done + 1
    download.not_before = time.time() + download.pause * 4**download.tries
    return True


def _fetch_next(download: Download) -> None:
    if download.players is None:
        _choose_players(download, client.all_players())
        download.doing = "Fetched the list of players"
    elif download.seasons:
        year = download.seasons[0]
        season, records = season_name(year), client.season_totals(year)
        if records:
            rows = [saving.row_of(one["PLAYER_ID"], one["PLAYER_NAME"], season, one) for one in records]
            download.unreadable += saving.save_season(year, rows)
        elif saving.is_over(year):
            raise client.Unavailable(f"NBA.com sent no players for {season}.")
        download.seasons.pop(0)
        download.doing = f"Saved {season}"
    else:
        player, name = download.players[0]
        download.rows += [saving.row_of(player, name, one["SEASON_ID"], one) for one in client.career_totals(player)]
        download.players.pop(0)
        download.doing = f"Fetched the career of {name}"
        if len({row[0] for row in download.rows}) >= CAREERS_AN_IMPORT:
            save_fetched(download)


def _choose_players(download: Download, everyone: client.Records) -> None:
    """Those who played in a season that has no league table; and, for whole careers, those who began earlier."""
    saved, download.players = saving.careers_saved(), []
    tables_from = max(download.first, FIRST_LEAGUE_TABLE)
    for one in everyone:
        player, debut, last = one["PERSON_ID"], int(one["FROM_YEAR"] or 0), int(one["TO_YEAR"] or 0)
        if last < download.first or debut > download.last:
            continue
        if debut >= tables_from:
            download.debutants.append(player)
        elif (download.careers or download.first < FIRST_LEAGUE_TABLE) and saved.get(player, 0) < min(
            last, tables_from
        ):
            download.players.append([player, one["DISPLAY_FIRST_LAST"]])


def save_fetched(download: Download) -> None:
    if download.rows:
        download.unreadable += saving.save_careers(download.rows)
        download.rows = []


def _finish(download: Download) -> None:
    save_fetched(download)
    if not download.unreadable:
        old_seasons = list(range(download.first, min(download.last + 1, FIRST_LEAGUE_TABLE)))
        saving.mark_whole(old_seasons, download.debutants, download.last - (not saving.is_over(download.last)))
    download.doing = download.outcome
