from dataclasses import dataclass, field

SEASON_SHEET, CAREER_PAGE = "season sheet", "career page"
CHECKLIST, CARD_SHEET, COLLECTION = "checklist", "card sheet", "collection export"
KINDS = (SEASON_SHEET, CAREER_PAGE, CHECKLIST, CARD_SHEET, COLLECTION)
START, END = "start", "end"


@dataclass(frozen=True)
class Options:
    """What a person can say about a sheet. Whatever is left empty is worked out from the sheet itself."""

    season: str = ""
    set: str = ""
    player: str = ""
    skip_bad_rows: bool = False
    kind: str = ""
    league: str = ""
    bare_year: str = ""  # whether 2004 is the season's START or END
    complete: bool | None = None  # whether it holds the whole league, the whole career, or the whole set
    columns: dict[str, str] = field(default_factory=dict)  # a header or a column's letter, and its role
    worksheet: str = ""
    subset: str = ""  # of a maker's checklist that lists its inserts too
    replace_cards: bool = False  # a card's number may pass to another person
    copy_shared: bool = False  # a GM's new set starts as a copy of the shared one of that name
