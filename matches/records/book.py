"""The site's record book. It takes only Series between two members, so that nobody enters it on their own word."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Exists, F, FloatField, OuterRef, QuerySet
from django.db.models.functions import Cast
from django.urls import reverse

from accounts.models import GM
from cards.models import Card
from decks.models import Deck
from matches.models import Entry, Game, RatingStep, Season, Tally
from matches.records.scope import Scope

PLACES, ENOUGH_SERIES = 5, 10
Facet = Tally.Facet


@dataclass(frozen=True)
class Mark:
    holder: str
    url: str
    value: int
    detail: str = ""


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    marks: list[Mark]


def record_book(scope: Scope) -> list[Chapter]:
    return [chapter for chapter in _chapters(scope) if chapter.marks]


def _chapters(scope: Scope) -> Iterator[Chapter]:
    def most(facet: str) -> list[Mark]:
        return _gms([(one.subject, one.won, "") for one in _most_won(scope, facet)[:PLACES]])

    winners = [(one.subject, one.won, _won_lost(one)) for one in _most_won(scope, Facet.SERIES)[:PLACES]]
    yield Chapter("wins", "Most Series won", _gms(winners))
    yield Chapter("share", f"Best winning percentage, from {ENOUGH_SERIES} Series", _shares(scope))
    yield Chapter("streak", "Longest winning streak", most(Facet.STREAK))
    yield Chapter("sweeps", "Most sweeps", most(Facet.SWEEPS))
    yield Chapter("comebacks", f"Most comebacks from 0–{scope.scoring.wins - 1}", most(Facet.COMEBACKS))
    yield Chapter("deciders", "Most deciding Games won", most(Facet.DECIDERS))
    yield Chapter("rivalries", "Longest rivalries", _rivalries(scope))
    yield Chapter("margin", "Widest win in a Game", _routs(scope))
    yield Chapter("decks", "Public decks with the most wins", _decks(scope))
    yield Chapter("cards", "Cards with the most Matchups won", _cards(scope))
    if not scope.kind:
        yield Chapter("peak", "Highest settled rating", _peaks(scope))
        yield Chapter("titles", "Most titles in public leagues", _titles(scope))


def _tallies(scope: Scope, facet: str) -> QuerySet[Tally]:
    return Tally.objects.filter(facet=facet, game=scope.game, kind=scope.kind)


def _most_won(scope: Scope, facet: str) -> QuerySet[Tally]:
    return _tallies(scope, facet).filter(won__gt=0).order_by("-won", "subject")


def _won_lost(tally: Tally) -> str:
    return f"{tally.won:,}–{tally.lost:,}"


def _gms(rows: list[tuple[int, int, str]]) -> list[Mark]:
    gms = GM.objects.in_bulk([row[0] for row in rows])
    return [Mark(gms[gm].name, gms[gm].get_absolute_url(), value, detail) for gm, value, detail in rows]


def _shares(scope: Scope) -> list[Mark]:
    regulars = _tallies(scope, Facet.SERIES).filter(played__gte=ENOUGH_SERIES, won__gt=0)
    best = regulars.order_by((Cast("won", FloatField()) / F("played")).desc(), "subject")[:PLACES]
    return _gms([(one.subject, round(100 * one.won / one.played), _won_lost(one)) for one in best])


def _rivalries(scope: Scope) -> list[Mark]:
    longest = _tallies(scope, Facet.RIVALRY).order_by("-played", "subject", "other")[:PLACES]
    gms = GM.objects.in_bulk([gm for one in longest for gm in (one.subject, one.other)])
    return [
        Mark(
            f"{gms[one.subject]} and {gms[one.other]}",
            f"{reverse('rivalry', args=[gms[one.subject].slug, gms[one.other].slug])}?game={scope.game}",
            one.played,
            _won_lost(one),
        )
        for one in longest
    ]


def _routs(scope: Scope) -> list[Mark]:
    widest = scope.outcomes(between_members=True, widest_win__gt=0).order_by("-widest_win", "series_id")
    marks = []
    for one in widest.select_related("gm", "opponent")[:PLACES]:
        games = Game.objects.filter(series=one.series_id).values_list(f"points_{one.seat}", f"points_{1 - one.seat}")
        own, other = max(games, key=lambda points: points[0] - points[1])
        url = reverse("series", args=[one.series_id])
        marks.append(Mark(one.gm.name, url, one.widest_win, f"{own}–{other} against {one.opponent}"))
    return marks


def _best_of(things: QuerySet, tallies: QuerySet[Tally]) -> list[Mark]:
    best = tallies.filter(Exists(things.filter(pk=OuterRef("subject"))))[:PLACES]
    found = things.in_bulk([one.subject for one in best])
    return [Mark(found[it.subject].name, found[it.subject].get_absolute_url(), it.won, _won_lost(it)) for it in best]


def _decks(scope: Scope) -> list[Mark]:
    return _best_of(Deck.objects.visible_to(None), _most_won(scope, Facet.DECK))


def _cards(scope: Scope) -> list[Mark]:
    return _best_of(Card.objects.visible_to(None), _most_won(scope, Facet.CARD))


def _peaks(scope: Scope) -> list[Mark]:
    settled = RatingStep.objects.filter(game=scope.game, sigma__lte=RatingStep.SETTLED_SIGMA).order_by("-mu", "gm_id")
    peaks: dict[int, float] = {}
    while len(peaks) < PLACES and (step := settled.values_list("gm", "mu").first()):
        peaks[step[0]] = step[1]
        settled = settled.filter(mu__lte=step[1]).exclude(gm=step[0])
    return _gms([(gm, RatingStep(mu=mu).value, "") for gm, mu in peaks.items()])


def _titles(scope: Scope) -> list[Mark]:
    won = Season.objects.filter(league__public=True, league__game=scope.game, champion__kind=GM.Kind.MEMBER)
    rivals = Entry.objects.filter(season=OuterRef("pk"), gm__kind=GM.Kind.MEMBER).exclude(gm=OuterRef("champion"))
    counts = won.filter(Exists(rivals)).values_list("champion").annotate(titles=Count("id"))
    return _gms([(gm, titles, "") for gm, titles in counts.order_by("-titles", "champion_id")[:PLACES]])
