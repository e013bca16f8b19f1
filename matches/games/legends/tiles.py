"""One player's card on the court."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from cards.templatetags.card_tags import initials
from matches.games.art import Group, Option
from rules.figures import SCALE
from rules.legends.cards import Stat
from rules.legends.court import Face
from rules.legends.narration import show_value

SHORT = {"points": "PTS", "assists": "AST", "rebounds": "REB", "steals": "STL", "blocks": "BLK", "free_throws": "FT"}
LONG_NAME = 9  # letters, beyond which a surname is set smaller
_SUFFIXES = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}


def show_figure(stat: str, value: float | None) -> str:
    return "–" if value is None else show_value(round(value * SCALE), stat)


def surname_of(name: str) -> str:
    words = [word for word in name.split() if word.lower() not in _SUFFIXES]
    return " ".join(words[1:]) or name


@dataclass
class Tile:
    player: int
    face: Face
    colours: tuple[str, str] | None
    stat: str = ""  # the one that counts where he stands
    star: bool = False
    tag: str = ""
    out: bool = False
    movable: bool = False
    pick: tuple[int, Group, Option] | None = None

    @property
    def surname(self) -> str:
        return surname_of(self.face.name)

    @property
    def html(self) -> SafeString:
        """A board has up to 35 of these, and as a template they took a quarter of a decision's time."""
        face = self.face
        return _drawn(
            name=face.name,
            title=", ".join(filter(None, (face.name, face.set_name, face.team))),
            colours=self.colours,
            back=_stat_line(tuple(map(face.back.get, Stat)), self.stat) if face.back else "",
            star=self.star,
            out=self.out,
            tag=self.tag,
        )


@lru_cache(maxsize=4096)
def _drawn(
    *, name: str, title: str, colours: tuple[str, str] | None, back: str, star: bool, out: bool, tag: str
) -> SafeString:
    surname = surname_of(name)
    looks = {"player": True, "out": out, "star": star, "turned": back}
    return format_html(
        '<span class="{looks}"{colours} title="{title}">{portrait}'
        '<span class="who"><small>{first_name}</small> <b class="{size}">{surname}</b></span> '
        "{back}{star}{tag}</span>",
        looks=" ".join(look for look, has in looks.items() if has),
        colours=format_html(' style="--colour: {}; --trim: {}"', *colours) if colours else "",
        title=title,
        portrait="" if back else format_html(_PORTRAIT, initials(name)),
        first_name=name.split()[0] if surname != name else "",
        size="long" if len(surname) > LONG_NAME else "",
        surname=surname,
        back=back,
        star=_STAR if star else "",
        tag=format_html('<span class="tag">{}</span>', tag) if tag else "",
    )


_PORTRAIT = '<span class="portrait" data-initials="{}"></span>'
_STAR = SafeString('<span class="badge" role="img" aria-label="star">★</span>')


@lru_cache(maxsize=2048)
def _stat_line(values: tuple[float | None, ...], counts: str) -> SafeString:
    rows = (
        ("counts" if stat == counts else "", SHORT[stat], show_figure(stat, value))
        for stat, value in zip(Stat, values, strict=True)
    )
    return format_html(
        '<span class="line">{}</span>', format_html_join("", '<span class="{}"><i>{}</i> {}</span>', rows)
    )
