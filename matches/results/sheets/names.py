"""Whom each name in a sheet means."""

from collections.abc import Mapping, Sequence

from accounts.guests import guest_of, guests_by_key, name_key
from accounts.models import GM
from cards.names import name_key as plain_key
from matches.models import KnownName, League
from matches.results.opponents import known_as
from matches.results.sheets.report import AS_GUEST, AS_ME, NameReading
from rules.errors import Refusal

MOST_NAMES = 300


class Names:
    """A new guest is an unsaved GM until `save`."""

    def __init__(
        self, by: GM, league: League | None, pairs: Sequence[tuple[str, str]], told: Mapping[str, str]
    ) -> None:
        self.by, self.league = by, league
        self.spellings: dict[str, str] = {}
        for name in dict.fromkeys(name for pair in pairs for name in pair):
            self.spellings.setdefault(name_key(name), name)
        if len(self.spellings) > MOST_NAMES:
            raise Refusal(f"A sheet may name up to {MOST_NAMES} GMs, and this one names {len(self.spellings):,}.")
        self._told = {name_key(name): meaning for name, meaning in told.items()}
        self._before = {known.key: known.gm for known in KnownName.objects.filter(by=by).select_related("gm")}
        self._guests = guests_by_key(by)
        # Two spellings that meet at a table are two people.
        self._apart = {plain_key(one) for one, other in set(pairs) if plain_key(one) == plain_key(other)}
        self.gms: dict[str, GM] = {}
        self._refused: dict[str, Refusal] = {}
        for key, name in self.spellings.items():
            try:
                self.gms[key] = self._find(name)
            except Refusal as refusal:
                self._refused[key] = refusal

    def __getitem__(self, name: str) -> GM:
        key = name_key(name)
        if key in self._refused:
            raise self._refused[key]
        return self.gms[key]

    def _find(self, name: str, through: tuple[str, ...] = ()) -> GM:
        key = name_key(name)
        told = "" if key in through else self._told.get(key, "")
        if told == AS_ME or (not told and key in ("me", "i") and not self.by.is_house):
            return self.by
        if told == AS_GUEST:
            return self.by.guests.filter(guest_key=key, claimed_by=None).first() or self._new_guest(name)
        if told:
            return self._find(told, (*through, key))
        found = self._before.get(key) or known_as(by=self.by, name=name, league=self.league)
        return found or self._spelled_otherwise(name) or self._new_guest(name)

    def _spelled_otherwise(self, name: str) -> GM | None:
        """Jurgen is Jürgen."""
        plain = plain_key(name)
        if not plain or plain in self._apart:
            return None
        return next((gm for key, gm in (self._guests | self.gms).items() if plain_key(key) == plain), None)

    def _new_guest(self, name: str) -> GM:
        made = (gm for gm in self.gms.values() if gm.pk is None and name_key(gm.name) == name_key(name))
        return next(made, None) or GM(kind=GM.Kind.GUEST, host=self.by, name=name)

    def readings(self) -> list[NameReading]:
        def reading(name: str, gm: GM | None) -> NameReading:
            if gm is None:
                return NameReading(name, "nobody", "")
            return NameReading(name, "you" if gm == self.by else "new guest" if gm.pk is None else gm.kind, gm.name)

        return [reading(name, self.gms.get(key)) for key, name in self.spellings.items()]

    def save(self) -> None:
        for key, gm in self.gms.items():
            self.gms[key] = gm if gm.pk else guest_of(host=self.by, name=gm.name)
            KnownName.objects.update_or_create(by=self.by, key=key, defaults={"gm": self.gms[key]})
