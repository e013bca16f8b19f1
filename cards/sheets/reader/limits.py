from django.conf import settings

from rules.errors import Refusal

MOST_ROWS = 500_000
ROWS_ABOVE_THE_DATA = 50
MOST_COLUMNS = 1_000
MOST_CELLS = 20_000_000
MOST_UNPACKED_BYTES = 250 * 2**20


def check_size(size: int) -> None:
    if size > settings.MAX_UPLOAD_BYTES:
        raise Refusal(f"The file is over the limit of {settings.MAX_UPLOAD_BYTES // 2**20} MB. Split it.")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"The sheet is over the limit of {MOST_ROWS:,} rows. Split it.")


def check_shape(rows: int, columns: int) -> None:
    check_rows(rows - ROWS_ABOVE_THE_DATA)
    if columns > MOST_COLUMNS:
        raise Refusal(f"The sheet is over the limit of {MOST_COLUMNS:,} columns. Delete those that are not needed.")
    if rows * columns > MOST_CELLS:
        raise Refusal(f"The sheet is over the limit of {MOST_CELLS:,} cells. Split it, or delete some columns.")
