"""JSON: a list of records, one record to a line, or headers beside rows as NBA.com and pandas write them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from cards.sheets.reader.cells import Row, Sources
from cards.sheets.reader.limits import check_shape
from rules.errors import Refusal

DEEPEST = 6
# Keys that say little without their parent's: {"team": {"name": …}} is the column "team name".
_VAGUE = {"id", "name", "full_name", "abbreviation", "number"}


def tables(text: str) -> Sources:
    if not re.match(r'\s*(\[\s*([\[{]|\]\s*$)|\{\s*["}])', text):
        return {}
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
    values, at, gap = [], 0, re.compile(r"\s*")
    try:
        while (at := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = decoder.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        raise Refusal(f"The JSON cannot be read at line {error.lineno}, column {error.colno}: {error.msg}.") from error
    except RecursionError as error:
        raise Refusal("The JSON is nested too deeply to be a table.") from error
    found = dict(_find(values[0] if len(values) == 1 else values, "", 0))
    if not found and isinstance(values[0], dict) and values[0]:
        found = {"": partial(_records, values)}
    if not found:
        raise Refusal('The JSON holds no records. It should be a list like [{"Player": "…", "G": 82}].')
    return found


def _find(value: Any, name: str, depth: int) -> Iterator[tuple[str, Any]]:
    if depth > DEEPEST or not value or not isinstance(value, list | dict):
        return
    if isinstance(value, list):
        if all(isinstance(item, list) for item in value):
            yield name, lambda: (list(map(_cell, row)) for row in value)
        elif all(isinstance(item, dict) for item in value) and "rowSet" not in value[0]:
            yield name, partial(_records, value)
        else:
            for item in value:
                yield from _find(item, name, depth + 1)
        return
    header, rows = value.get("headers", value.get("columns")), value.get("rowSet", value.get("data", value.get("rows")))
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        yield from _find([header, *rows], str(value.get("name", name)), depth)
    elif columns := _columns(value):
        yield from _find([list(value), *map(list, zip(*columns, strict=True))], name, depth)
    else:
        inside = [table for key, item in value.items() for table in _find(item, key, depth + 1)]
        if not inside and all(isinstance(item, dict) for item in value.values()):
            inside = [(name, partial(_records, list(value.values())))]
        yield from inside


def _columns(value: dict[str, Any]) -> list[list[Any]]:
    """{"G": [82, 80]} and {"G": {"0": 82, "1": 80}}."""
    columns = [list(item.values()) if isinstance(item, dict) and "0" in item else item for item in value.values()]
    flat = all(isinstance(column, list) and column and not isinstance(column[0], list | dict) for column in columns)
    return columns if flat and len(set(map(len, columns))) == 1 else []


def _records(records: list[dict[str, Any]]) -> Iterator[Row]:
    check_shape(len(records), 1)
    flat = [_flattened(record, "", 0) for record in records]
    header = list({key: None for record in flat for key in record})
    check_shape(len(flat), len(header))
    yield header
    yield from ([record.get(key) for key in header] for record in flat)


def _flattened(record: dict[str, Any], parent: str, depth: int) -> dict[str, object]:
    flat = {key: _cell(value) for key, value in record.items() if not isinstance(value, dict)}
    if parent:
        plain = parent.lower() != "career"
        flat = {key if plain and key not in _VAGUE else f"{parent} {key}": cell for key, cell in flat.items()}
    for key, value in record.items():
        if isinstance(value, dict) and depth < DEEPEST:
            for inner, cell in _flattened(value, key, depth + 1).items():
                flat[f"{key} {inner}" if inner in flat else inner] = cell
    return flat


def _cell(value: Any) -> object:
    if isinstance(value, list):
        return "/".join(item for item in value if isinstance(item, str))
    return None if isinstance(value, dict) else str(value).upper() if isinstance(value, bool) else value
