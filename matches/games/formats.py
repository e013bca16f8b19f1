"""A game's formats, as people type them."""

from matches.games import hosted
from rules.errors import Refusal


def format_key(game: str, typed: str) -> str:
    formats, wanted = hosted(game).formats, " ".join(typed.casefold().split())
    found = next((key for key, label in formats.items() if wanted in (key, label.casefold())), "")
    if wanted and not found:
        known = f"The formats are {', '.join(formats)}." if formats else "This game has none."
        raise Refusal(f"“{typed[:40]}” is not a format. {known}")
    return found
