"""Whom each name in a sheet means."""

from collections.abc import Iterable, Mapping

from accounts.gms import find_member
from accounts.guests import guest_of, name_key
from accounts.models import GM
from matches.models import KnownName, League
from matches.results.opponents import known_as
from matches.results.sheets.report import AS_GUEST, AS_ME, NameReading
from rules.errors import Refusal

MOST_NAMES = 300


class Names:
    """A new guest is an unsaved GM until `save`."""

    def __init__(self, by: GM, league: League | None, names: Iterable[str], told: Mapping[str, str]) -> None:
        self.by, self.league = by, league
        self.spellings: dict[str, str] = {}
        for name in names:
            self.spellings.setdefault(name_key(name), name)
        if len(self.spellings) > MOST_NAMES:
            raise Refusal(f"A sheet may name up to {MOST_NAMES} GMs, and this one names {len(self.spellings):,}.")
        self._told = {name_key(name): meaning for name, meaning in told.items()}
        self._before = {known.key: known.gm for known in KnownName.objects.filter(by=by).select_related("gm")}
        self.gms = {key: self._find(key, name) for key, name in self.spellings.items()}

    def __getitem__(self, name: str) -> GM:
        return self.gms[name_key(name)]

    def _find(self, key: str, name: str) -> GM:
        told = self._told.get(key, "")
        if told == AS_ME or (not told and key in ("me", "i") and not self.by.is_house):
            return self.by
        if told == AS_GUEST:
            found = self.by.guests.filter(guest_key=key, claimed_by=None).first()
        elif told:
            found = find_member(told.removeprefix("@"))
        else:
            found = self._before.get(key) or known_as(by=self.by, name=name, league=self.league)
        return found or GM(kind=GM.Kind.GUEST, host=self.by, name=name)

    def readings(self) -> list[NameReading]:
        def read_as(gm: GM) -> str:
            return "you" if gm == self.by else "new guest" if gm.pk is None else gm.kind

        return [NameReading(self.spellings[key], read_as(gm), gm.name) for key, gm in self.gms.items()]

    def save(self) -> None:
        for key, gm in self.gms.items():
            self.gms[key] = gm if gm.pk else guest_of(host=self.by, name=gm.name)
            KnownName.objects.update_or_create(by=self.by, key=key, defaults={"gm": self.gms[key]})
