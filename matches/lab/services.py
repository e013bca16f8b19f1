"""Starting a study, and stopping it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from accounts import limits
from accounts.models import GM
from cards.models import Ruleset
from decks.models import Deck
from decks.plans import plan_of
from matches.lab import designs, quota, running
from matches.models import Study
from matches.models.studies import LONGEST_TITLE
from matches.simulation import new_seed
from rules.errors import Refusal
from rules.legends.game import LEGENDS
from rules.legends.lab.experiment import Experiment, effort
from rules.legends.lab.improve import USUAL_SERIES

USUAL_ODDS_SERIES = 2000
USUAL_BALANCE_SERIES = 10_000
MOST_SERIES = 100_000
STUDIES_KEPT = 100


def start_odds(
    *,
    gm: GM,
    deck: Deck,
    against: Deck | None = None,
    series: int = USUAL_ODDS_SERIES,
    bots: Sequence[str] = designs.USUAL_BOTS,
    abilities: bool = True,
    seed: int | None = None,
) -> Study:
    """Against the field of public decks, if no other is named."""
    quota.require_room(gm, series, bots)
    seed, rival = new_seed() if seed is None else seed, plan_of(against) if against else None
    experiment = designs.odds(plan_of(deck), rival, series=series, seed=seed, bots=bots, abilities=abilities)
    title = f"{deck} against {against or 'the field'}"
    return _start(gm, experiment, title, kind=Study.Kind.ODDS, seed=seed, **_of(deck))


def start_improving(
    *, gm: GM, deck: Deck, owned_only: bool = False, series: int = USUAL_SERIES, seed: int | None = None
) -> Study:
    if deck.owner != gm:
        raise Refusal("Only your own deck can be improved. Copy this one first.")
    quota.require_room(gm, series, designs.USUAL_BOTS)
    seed = new_seed() if seed is None else seed
    experiment = designs.improve(plan_of(deck), gm, owned_only=owned_only, series=series, seed=seed)
    title = f"{deck}, with cards from {'your collection' if owned_only else deck.pool_name}"
    return _start(gm, experiment, title, kind=Study.Kind.IMPROVE, seed=seed, owned_only=owned_only, **_of(deck))


def start_balance(
    *,
    gm: GM,
    ruleset: Ruleset,
    series: int = USUAL_BALANCE_SERIES,
    bots: Sequence[str] = designs.USUAL_BOTS,
    seed: int | None = None,
) -> Study:
    quota.require_room(gm, series, bots)
    seed = new_seed() if seed is None else seed
    experiment = designs.balance(ruleset, series=series, seed=seed, bots=bots)
    return _start(
        gm, experiment, ruleset.name, kind=Study.Kind.BALANCE, seed=seed, ruleset=ruleset, link_key=ruleset.key
    )


def _of(deck: Deck) -> dict[str, object]:
    return {"deck": deck, "deck_version": deck.version, "link_key": deck.key if deck.key_query else ""}


@transaction.atomic
def _start(gm: GM, experiment: Experiment, title: str, **fields: object) -> Study:
    # The quota was checked before the work of designing; but two requests at once must not both be given the rest.
    GM.objects.select_for_update().get(pk=gm.pk)
    quota.require_room(gm, experiment.series, experiment.bots)
    limits.spend(limits.JOBS)
    _forget_old_studies(gm)
    study = Study(
        owner=gm,
        title=Truncator(title).chars(LONGEST_TITLE),
        most_series=experiment.series,
        bots=experiment.bots,
        effort=effort(experiment.bots),
        rules_version=LEGENDS.version,
        **fields,
    )
    running.begin_round(study, experiment)
    return study


def _forget_old_studies(gm: GM) -> None:
    surplus = list(Study.objects.filter(owner=gm).values_list("pk", flat=True)[STUDIES_KEPT - 1 :])
    Study.objects.filter(owner=gm, pk__in=surplus, finished__lt=timezone.now() - quota.PERIOD).only("pk").delete()


def stop_study(*, study: Study) -> None:
    running.stop(study.pk, "You stopped it.")
    study.refresh_from_db()
