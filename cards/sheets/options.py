from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """What a person can say about a sheet that the sheet itself may not."""

    season: str = ""
    set: str = ""
    player: str = ""
    skip_bad_rows: bool = False
