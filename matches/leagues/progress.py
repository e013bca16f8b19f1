"""Moving a season on as its Series finish, and back when one is disputed or corrected. The caller holds the ledger."""

from collections.abc import Iterable, Sequence

from accounts.inbox import notify
from matches.batching import batches
from matches.challenges.closing import withdraw_all
from matches.leagues.draws import bracket_seeds, playoff_rounds
from matches.leagues.standings import Decision, decisions, standings
from matches.models import Challenge, Entry, Fixture, Ledger, Season, Series
from rules.errors import Refusal


def is_being_played(fixture: Fixture) -> bool:
    series = fixture.challenge.series if fixture.challenge else None
    return series is not None and series.status == Series.Status.RUNNING


def _is_settled(fixture: Fixture) -> bool:
    return fixture.series_id is not None or fixture.walkover is not None


def _has_begun(fixture: Fixture) -> bool:
    return _is_settled(fixture) or is_being_played(fixture)


def is_open(fixture: Fixture) -> bool:
    return None not in fixture.gm_ids and not _has_begun(fixture)


def withdraw_challenges(fixtures: Iterable[Fixture]) -> None:
    """For fixtures that no longer need one. It could otherwise be accepted, and count for nothing in the league."""
    if ids := [fixture.challenge_id for fixture in fixtures if fixture.challenge_id]:
        withdraw_all(Challenge.objects.filter(pk__in=ids))


def require_ready(fixture: Fixture) -> None:
    if None in fixture.gm_ids:
        raise Refusal("This fixture does not have both its GMs yet.")
    if is_being_played(fixture):
        raise Refusal("This fixture is being played.")


def require_open(fixture: Fixture) -> None:
    require_ready(fixture)
    if not is_open(fixture):
        raise Refusal("This fixture has a result already.")


def follow_series(ids: Sequence[int]) -> None:
    seasons: set[Season] = set()
    for batch in batches(ids):
        for challenge in Challenge.objects.filter(series__in=batch, fixture__isnull=False).select_related("fixture"):
            fixture = challenge.fixture
            if is_open(fixture) and {*fixture.gm_ids} == {challenge.challenger_id, challenge.opponent_id}:
                Fixture.objects.filter(pk=fixture.pk).update(series=challenge.series_id)
        seasons.update(Season.objects.filter(pk__in=Fixture.objects.filter(series__in=batch).values("season")))
    for season in seasons:
        advance(season)


def follow_stop(series_id: int) -> None:
    """Its fixture is open again, and is a walkover if one of its GMs has left meanwhile."""
    if fixture := _hold_fixture_of(series_id):
        advance(fixture.season)


def allow_resuming(series_id: int) -> None:
    if (fixture := _hold_fixture_of(series_id)) and _is_settled(fixture):
        raise Refusal("Its league fixture has been settled since it stopped.")


def _hold_fixture_of(series_id: int) -> Fixture | None:
    """Takes the ledger, but only for a Series that is played for a league."""
    fixtures = Fixture.objects.filter(challenge__series=series_id)
    if not fixtures.exists():
        return None
    Ledger.hold()
    return fixtures.first()


def advance(season: Season) -> None:
    """Sets the seeds, the bracket, the stage and the champion to what the results imply."""
    entries = list(season.entries.select_related("gm"))
    gone = {entry.gm_id for entry in entries if entry.withdrawn}
    fixtures = list(season.fixtures.select_related("challenge__series"))
    regular, bracket = ([one for one in fixtures if one.playoff is playoff] for playoff in (False, True))
    for fixture in regular:
        _walk_over(fixture, gone)
    withdraw_challenges(filter(_has_begun, fixtures))
    decided = decisions(season, fixtures)
    # Once the playoffs have begun the seeds stand, whatever happens to the table.
    if not any(map(_has_begun, bracket)):
        if any(fixture.pk not in decided for fixture in regular):
            withdraw_challenges(bracket)
            season.fixtures.filter(playoff=True).delete()
            season.entries.exclude(seed=None).update(seed=None)
            _set_stage(season, Season.Stage.REGULAR, None)
            return
        _seed(season, [standing.entry for standing in standings(entries, regular, decided)])
        bracket = bracket or _empty_bracket(season)
    champion = _fill_bracket(season, bracket, {entry.seed: entry.gm_id for entry in entries if entry.seed}, gone)
    _set_stage(season, Season.Stage.FINISHED if champion else Season.Stage.PLAYOFFS, champion)


def _walk_over(fixture: Fixture, gone: set[int]) -> None:
    if gone.intersection(fixture.gm_ids) and is_open(fixture):
        fixture.walkover = int(fixture.gm_1_id not in gone)
        fixture.save(update_fields=["walkover"])
        withdraw_challenges([fixture])


def _seed(season: Season, table: list[Entry]) -> None:
    for place, entry in enumerate(sorted(table, key=lambda entry: entry.withdrawn), 1):
        entry.seed = place if place <= season.playoff_places else None
    Entry.objects.bulk_update(table, ["seed"])


def _empty_bracket(season: Season) -> list[Fixture]:
    first = bracket_seeds(season.playoff_places)
    return Fixture.objects.bulk_create(
        Fixture(season=season, playoff=True, round=number + 1, slot=slot, bye=not number and first[slot][1] is None)
        for number in range(playoff_rounds(season.playoff_places))
        for slot in range(len(first) >> number)
    )


def _fill_bracket(season: Season, bracket: list[Fixture], seeds: dict[int, int], gone: set[int]) -> int | None:
    """Returns the champion, if every fixture on the way is decided."""
    due: list[int | None] = [seeds.get(seed or 0) for pair in bracket_seeds(season.playoff_places) for seed in pair]
    decided: dict[int, Decision] = {}
    for number in range(1, playoff_rounds(season.playoff_places) + 1):
        fixtures = [fixture for fixture in bracket if fixture.round == number]
        for fixture in fixtures:
            _seat(fixture, due[2 * fixture.slot], due[2 * fixture.slot + 1])
            _walk_over(fixture, gone)
        decided |= decisions(season, fixtures)
        due = [decided[fixture.pk].winner if fixture.pk in decided else None for fixture in fixtures]
    return due[0] if len(decided) == len(bracket) else None


def _seat(fixture: Fixture, *due: int | None) -> None:
    if due == fixture.gm_ids:
        return
    # While an earlier result is only in dispute, what has been played since keeps its place.
    if _has_begun(fixture) and all(gm in (None, seated) for gm, seated in zip(due, fixture.gm_ids, strict=True)):
        return
    withdraw_challenges([fixture])
    fixture.gm_0_id, fixture.gm_1_id = due
    fixture.series = fixture.challenge = fixture.walkover = None
    fixture.save()


def _set_stage(season: Season, stage: str, champion: int | None) -> None:
    was = Season.objects.values_list("stage", "champion").get(pk=season.pk)
    if was == (stage, champion):
        return
    season.stage, season.champion_id = stage, champion
    season.save(update_fields=["stage", "champion"])
    if champion:
        announce(season, f"{season.champion} is the champion of {season.league}, {season}.")
    elif was[0] == Season.Stage.FINISHED:
        announce(season, f"A result has changed, and {season} of {season.league} has no champion until it is settled.")
    elif was[0] == Season.Stage.REGULAR:
        announce(season, f"The playoffs of {season.league} are set.")


def announce(season: Season, text: str) -> None:
    for membership in season.league.memberships.select_related("gm"):
        notify(gm=membership.gm, text=text, url=season.get_absolute_url(), by=season.league.organiser)
