"""What every change to a logged result shares: holding it, restating its status, and telling its GMs."""

from accounts.inbox import notify
from accounts.models import GM
from matches.models import Ledger, LoggedResult, Party, Series
from matches.results import storing
from matches.results.authority import speaker
from rules.errors import Refusal

DELETED = "This result has been deleted."


def restate(*results: LoggedResult) -> None:
    """Gives each Series the status that its GMs' consents amount to, and the decks of those who have agreed."""
    consents: dict[int, list[str]] = {result.pk: [] for result in results}
    for pk, consent in Party.objects.filter(result__in=consents).values_list("result", "consent"):
        consents[pk].append(consent)
    alike: dict[tuple[GM, tuple[str, ...]], list[int | None]] = {}
    for result in results:
        alike.setdefault((result.logged_by, (*consents[result.pk],)), []).append(result.series_id)
    for (logged_by, pair), ids in alike.items():
        Series.objects.filter(pk__in=ids).update(**storing.standing(pair, logged_by))
    storing.link_own_decks(consents)


def held(result: LoggedResult, seen: int | None) -> LoggedResult:
    """The result as it is now, which nobody else can change until this transaction ends."""
    Ledger.hold()
    result = fresh(result)
    if result.series is None:
        raise Refusal(DELETED)
    if seen is not None and seen < result.revision:
        raise Refusal("This result has changed since you saw it. Look again.")
    return result


def fresh(result: LoggedResult) -> LoggedResult:
    return LoggedResult.objects.in_full().get(pk=result.pk)


def tell(by: GM, result: LoggedResult, text: str) -> None:
    for gm in {*map(speaker, result.gms), result.logged_by} - {by}:
        notify(gm=gm, text=text.strip(), url=result.get_absolute_url(), by=by)
