"""Months' names, as spreadsheets in western Europe's languages write and shorten them."""

from cards.names import name_key

_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)


def month_named(word: str) -> int | None:
    key = name_key(word)
    found = [month for month, names in enumerate(_NAMES, 1) if len(key) > 2 and f" {key}" in f" {names}"]
    return found[0] if len(found) == 1 else None
