"""Starting a study, stopping it, and taking up what it proposes."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.models import GM
from cards.models import Ruleset
from decks.editing import cards_by_id, editing
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.lab import designs, quota, running
from matches.models import Study
from matches.simulation import new_seed
from rules.errors import Refusal
from rules.legends.game import LEGENDS
from rules.legends.lab.experiment import Experiment, effort
from rules.legends.lab.improve import USUAL_SERIES, Proposal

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
    seed, rival = new_seed() if seed is None else seed, plan_of(against) if against else None
    experiment = designs.odds(plan_of(deck), rival, series=series, seed=seed, bots=bots, abilities=abilities)
    title = f"{deck} against {against or 'the field'}"
    return _start(gm, experiment, kind=Study.Kind.ODDS, title=title, seed=seed, deck=deck, deck_version=deck.version)


def start_improving(
    *, gm: GM, deck: Deck, owned_only: bool = False, series: int = USUAL_SERIES, seed: int | None = None
) -> Study:
    if deck.owner != gm:
        raise Refusal("Only your own deck can be improved. Copy this one first.")
    seed = new_seed() if seed is None else seed
    experiment = designs.improve(plan_of(deck), gm, owned_only=owned_only, series=series, seed=seed)
    title = f"{deck}, with cards from {'your collection' if owned_only else deck.pool_name}"
    return _start(gm, experiment, kind=Study.Kind.IMPROVE, title=title, seed=seed, deck=deck, deck_version=deck.version)


def start_balance(
    *, gm: GM, ruleset: Ruleset, series: int = USUAL_BALANCE_SERIES, bot: str = "quick", seed: int | None = None
) -> Study:
    seed = new_seed() if seed is None else seed
    experiment = designs.balance(ruleset, series=series, seed=seed, bot=bot)
    return _start(gm, experiment, kind=Study.Kind.BALANCE, title=ruleset.name, seed=seed, ruleset=ruleset)


@transaction.atomic
def _start(gm: GM, experiment: Experiment, **fields: object) -> Study:
    # Two requests at once must not both be given what is left of the quota.
    GM.objects.select_for_update().get(pk=gm.pk)
    each = effort(experiment.bots)
    quota.require_room(gm, experiment.series * each)
    limits.spend(limits.JOBS)
    _forget_old_studies(gm)
    study = Study(
        owner=gm, series=experiment.series, bots=experiment.bots, effort=each, rules_version=LEGENDS.version, **fields
    )
    running.begin_round(study, experiment)
    return study


def _forget_old_studies(gm: GM) -> None:
    surplus = list(Study.objects.filter(owner=gm).values_list("pk", flat=True)[STUDIES_KEPT - 1 :])
    Study.objects.filter(owner=gm, pk__in=surplus, finished__lt=timezone.now() - quota.PERIOD).only("pk").delete()


def stop_study(*, study: Study) -> None:
    running.stop(study.pk, "You stopped it.")
    study.refresh_from_db()


def apply_proposals(*, study: Study, places: Collection[int] | None = None) -> Deck:
    """Makes the proposals at these places, counted from 0, or else all of them. It is one version of the deck."""
    findings = study.findings if study.kind == Study.Kind.IMPROVE else None
    proposals: list[Proposal] = findings.proposals if findings else []
    if not proposals:
        raise Refusal("This study has proposed no change.")
    if study.deck is None:
        raise Refusal("The deck has been deleted.")
    if places is not None and not (places and set(places) <= set(range(len(proposals)))):
        raise Refusal(f"Choose at least one of the {len(proposals)} changes that were proposed.")
    with editing(study.deck) as edit:
        plan, edit.action = edit.plan, "Improved in the lab."
        for place, proposal in enumerate(proposals):
            if places is None or place in places:
                _make(proposal, plan, study)
        if problems := edit.judge.check(plan).problems:
            raise Refusal(f"Those changes would leave the deck illegal. {' '.join(it.message for it in problems)}")
    return study.deck


def _make(proposal: Proposal, plan: Plan, study: Study) -> None:
    """A swap that has been made already is passed over."""
    held = {card.pk: card for card in plan.cards}
    if proposal.star:
        if proposal.star.id not in held:
            raise Refusal(f"{proposal.star.name} can be the star only if he is swapped in too.")
        plan.star = held[proposal.star.id]
    elif proposal.remove and proposal.add and proposal.add.id not in held:
        if proposal.remove.id not in held:
            raise Refusal(f"{proposal.remove.name} is no longer in the deck. Leave that swap out, or search again.")
        leaving = held[proposal.remove.id]
        (plan.cards[plan.cards.index(leaving)],) = cards_by_id([proposal.add.id], study.owner)
        plan.star = None if plan.star == leaving else plan.star
