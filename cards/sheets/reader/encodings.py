"""From bytes to text."""

import codecs
import re
from collections import Counter

from charset_normalizer import from_bytes

from rules.errors import Refusal

_MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
_CODE_PAGES = ("cp1252", "cp1250", "mac_roman", "cp850")
_USUAL = "áàâãäçéèêëíïñóôõöúüøåßšžćčđłÁÉÓÖÜŠŽČĆĐ’“”–—\xa0"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes) -> str:
    if content.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")):
        raise Refusal("This is not a text file or a workbook, but a document, picture or archive. Save it as CSV.")
    text = content.decode(_encoding(content), errors="replace").removeprefix("\ufeff").rstrip("\0\x1a")
    if "\0" in text or len(_CONTROLS.findall(text, 0, 4000)) > 20:
        raise Refusal("This is not a text file or a workbook.")
    return text


def _encoding(content: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if content.startswith(mark)), None):
        return marked
    for name, high_bytes in (("utf-16-le", content[1:400:2]), ("utf-16-be", content[:400:2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return name
    try:
        content.decode()
    except UnicodeDecodeError:
        return _code_page(content)
    return "utf-8"


def _code_page(content: bytes) -> str:
    """A sheet of figures has too little prose for a detector, so this takes the page that spells names best."""
    # A byte before a capital is damage rather than a letter, and speaks for no page.
    high = Counter(b"".join(re.findall(rb"[\x80-\xff](?![A-Z][a-z\x80-\xff E])", content[: 2**22])))

    def usual(page: str) -> int:
        return sum(count for byte, count in high.items() if bytes([byte]).decode(page, "replace") in _USUAL)

    if len(re.findall(rb"[\x80-\xff]{4}", content[:100_000])) * 12 > high.total() > 40:
        whole_words = from_bytes(content[:100_000]).best()
        return whole_words.encoding if whole_words else "cp1252"
    return max(_CODE_PAGES, key=usual)
