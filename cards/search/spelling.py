"""Matching names: by the start of any word, or, forgivingly, anywhere and despite a typo."""

from collections.abc import Collection, Iterable

from django.db.models import Q
from rapidfuzz import process
from rapidfuzz.distance import OSA

from cards.catalogue import Change
from cards.models import CardFace, SearchName, SearchTeams
from cards.names import name_key

MOST_SPELLINGS = 8


def index_names(change: Change) -> None:
    """Keeps the small tables of names and teams. Rows are only ever added, since a stale one matches no card."""
    faces = CardFace.objects.filter(set__in=change.sets).distinct()
    names = faces.exclude(search_key__in=SearchName.objects.all()).values_list("search_key", flat=True)
    SearchName.objects.bulk_create([SearchName(key, _starts(key)) for key in names], ignore_conflicts=True)
    teams = faces.exclude(teams__in=SearchTeams.objects.all()).values_list("teams", flat=True)
    SearchTeams.objects.bulk_create(map(SearchTeams, teams), ignore_conflicts=True)


def _starts(key: str) -> str:
    words = key.split()
    return "".join(f" {''.join(words[start:])}" for start in range(len(words)))


def letters(text: str) -> str:
    return name_key(text).replace(" ", "")


def vocabulary() -> set[str]:
    return set(" ".join(SearchName.objects.values_list("key", flat=True)).split())


def named(text: str) -> Q:
    return _among(Q(starts__contains=f" {letters(text)}"))


def named_roughly(text: str, words: Collection[str]) -> Q:
    matches = []
    for word in name_key(text).split():
        near = [Q(starts__contains=f" {spelling}") for spelling in near_spellings(word, words)]
        matches.append(Q(Q(starts__contains=word), *near, _connector=Q.OR))
    return _among(Q(*matches))


def _among(names: Q) -> Q:
    return Q(search_key__in=SearchName.objects.filter(names))


def near_spellings(word: str, words: Collection[str]) -> list[str]:
    """Words one slip away, or two for a long one. Failing those, the starts of words, for one still being typed."""
    if len(word) < 4:
        return []
    slips = 1 if len(word) < 8 else 2

    def nearest(choices: Iterable[str]) -> list[str]:
        found = process.extract(word, list(choices), scorer=OSA.distance, score_cutoff=slips, limit=None)
        return [choice for choice, _, _ in sorted(found, key=lambda one: (one[1], one[0]))[:MOST_SPELLINGS]]

    return nearest(words) or nearest({other[: len(word)] for other in words})


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    best = process.extractOne(text, list(choices), processor=name_key, score_cutoff=74)
    return f" Did you mean {best[0]}?" if best else ""
