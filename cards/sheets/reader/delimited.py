"""CSV and its kin: any usual separator, Markdown tables, and columns set apart by spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cards.sheets.reader.cells import Row
from cards.sheets.reader.limits import check_shape
from rules.errors import Refusal

_SAMPLE = 100_000
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_RULE = re.compile(r"[ |+:=-]*[-=]{2}[ |+:=-]*")
_FENCED = re.compile(r"^```\w*[ \t]*(?=[\r\n])(.*?)^```", re.MULTILINE | re.DOTALL)
# The apostrophe that keeps a formula text, and the ="007" that keeps a number text.
_GUARDED = re.compile(r"^'(?='*[=+\-@])|^=\"(.*)\"$")


def unfenced(text: str) -> str:
    """What is inside a Markdown code fence, on the same line numbers."""
    found = _FENCED.search(text) if "```" in text[:2000] else None
    return "\n" * text.count("\n", 0, found.start()) + found[1] if found else text


def rows(text: str) -> Iterator[Row]:
    text = text.replace("\r\r\n", "\n")
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared and declared[1] != '"' else _separator(text[:_SAMPLE])
    if '"' not in text:
        check_shape(len(re.findall(r"[^\s,;|][,;|\t ]*[\r\n]", text)) if len(text) > 2**20 else 0, 1)
    found = _spaced(text) if separator is None else _separated(text, separator)
    if separator == "|":
        found = ([] if _RULE.fullmatch("|".join(row)) else [cell.strip(" *") for cell in row] for row in found)
    if ("'" in text and re.search(r"'[=+\-@]", text)) or '="' in text:
        found = ([_GUARDED.sub(r"\1", cell) for cell in row] for row in found)
    return found


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(sample: str) -> str | None:
    def cuts(separator: str) -> int:
        widths = [len(row) for row in islice(filter(None, _reader(sample, separator)), 200)]
        usual, times = max(Counter(width for width in widths if width > 1).items(), key=_by_count, default=(1, 0))
        return sum(min(width, usual) - 1 for width in widths) if times * 4 > len(widths) else 0

    scores = {separator: cuts(separator) for separator in "\t;|,"}
    best = max(scores, key=scores.__getitem__)
    figures_between_spaces = len(re.findall(r"\d +(?=[\d.])", "\n".join(sample.splitlines()[:200])))
    aligned = not scores[best] and re.search(r"\S {2,}\S", sample)
    return None if aligned or figures_between_spaces > scores[best] else best


def _by_count(width_and_count: tuple[int, int]) -> tuple[int, int]:
    return width_and_count[1], width_and_count[0]


def _separated(text: str, separator: str) -> Iterator[list[str]]:
    done = 0
    try:
        for row in _reader(text, separator, strict=True):
            yield row
            done += 1
    except csv.Error:
        # "Magic" Johnson is harmless, but a quotation mark that is never closed would swallow the rows below it.
        try:
            for number, row in enumerate(islice(_reader(text, separator), done, None), done + 1):
                if any("\n" in cell or "\r" in cell for cell in row) or text.count('"') == 1:
                    raise Refusal(f"Row {number} cannot be read: a quotation mark is unmatched or out of place.")
                yield row
        except csv.Error as error:
            why = "a quotation mark is unmatched, or a cell is far too long"
            raise Refusal(f"The file cannot be read beyond row {done}: {why}.") from error


def _spaced(text: str) -> Iterator[list[str]]:
    """Columns lined up with spaces; or set apart by single spaces, where a run of words is one name."""
    lines = ["" if _RULE.fullmatch(line) else line.rstrip() for line in text.splitlines()]
    body = [line for line in lines[:500] if len(line.split()) > 1]
    longest = max((len(line.split()) for line in body), default=0)
    body = [line for line in body if len(line.split()) * 2 > longest]
    if sum("  " in line.strip() for line in body) * 2 > len(body):
        filled = {place for line in body for place, letter in enumerate(line[:2000]) if letter != " "}
        starts = sorted(place for place in filled if place - 1 not in filled)
        # A gap inside a name lines up by chance; a true column starts after two spaces somewhere, or holds figures.
        starts[1:] = [at for at in starts[1:] if any(_starts_a_cell(line, at) for line in body)]
        spans = list(zip([0, *starts[1:]], [*starts[1:], None], strict=True))
        yield from ([line[start:end] for start, end in spans] for line in lines)
        return
    width = len(body[0].split()) if body else 0
    for line in lines:
        words = line.split()
        first = next((place for place, word in enumerate(words) if word[0].isalpha()), 0)
        last = first + max(0, len(words) - width) + 1
        yield [*words[:first], " ".join(words[first:last]), *words[last:]]


def _starts_a_cell(line: str, at: int) -> bool:
    return len(line) > at and (line[at - 2 : at] == "  " or line[at] in " .0123456789" or line[at - 2].isdigit())
