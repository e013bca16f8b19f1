import msgspec
import pytest
from django.utils import timezone

from cards.collection.owning import own
from decks.editing import update_deck
from decks.plans import plan_of
from matches.lab import services
from matches.lab.local import run_here
from matches.models import Study
from rules.errors import Refusal
from tests.support.catalogue import copy_of_starter, run_jobs


@pytest.fixture
def weak_deck(owner):
    """The twenty lowest scorers of a starter set, and the rest of it."""
    deck = copy_of_starter(owner.gm, "Pace and Space")
    cards = list(plan_of(deck).pool(owner.gm).filter(face__unplayable="").order_by("face__ppg", "pk"))
    update_deck(deck=deck, cards=cards[:20], star=cards[0])
    return deck, cards[20:]


@pytest.fixture
def searched(owner, weak_deck):
    """A finished search, whose first swap gained and whose second lost."""
    deck, better = weak_deck
    study = services.start_improving(gm=owner.gm, deck=deck)
    proposals = [
        {
            "remove": {"id": old.pk, "name": old.name},
            "add": {"id": new.pk, "name": new.name},
            "star": None,
            "gain": {"value": gain, "low": gain - 0.01, "high": gain + 0.01, "trials": 100},
            "recommended": gain > 0,
        }
        for old, new, gain in zip(plan_of(deck).cards[1:], better, (0.05, -0.05), strict=False)
    ]
    study.status, study.finished = "done", timezone.now()
    study.findings = {"round": "final", "proposals": proposals, "win_rate": None}
    study.save()
    return study


def apply(visitor, study, **body):
    return visitor.api.post(f"studies/{study.pk}/apply/", body).data


def test_a_search_proposes_from_the_collection_alone_and_its_changes_are_made_as_one_version(owner, weak_deck):
    deck, better = weak_deck
    with pytest.raises(Refusal, match="Your collection has no other card"):
        services.start_improving(gm=owner.gm, deck=deck, owned_only=True)
    own(gm=owner.gm, cards=[card.pk for card in better[-3:]])
    study = services.start_improving(gm=owner.gm, deck=deck, owned_only=True, series=100, seed=1)
    first_round, before, version = study.experiment(), plan_of(deck).cards, deck.version
    run_jobs()
    study.refresh_from_db()
    assert study.findings == msgspec.to_builtins(run_here(first_round))
    proposals = study.findings["proposals"]
    added = {proposal["add"]["id"] for proposal in proposals if proposal["add"]}
    assert added
    assert added <= {card.pk for card in better[-3:]}
    assert "holds 20 cards that you do not own" in owner.reads(study.get_absolute_url())

    said = owner.submits(f"/studies/{study.pk}/apply/", proposals=list(range(len(proposals))))
    deck.refresh_from_db()
    assert {card.pk for card in plan_of(deck).cards} - {card.pk for card in before} == added
    (star,) = [proposal["star"]["id"] for proposal in proposals if proposal["star"]]
    assert (deck.legal, deck.version, deck.star_id) == (True, version + 1, star)
    assert f"The star is {deck.star}" in said


def test_a_change_that_lost_is_made_only_if_it_is_asked_for_and_none_is_made_twice(owner, weak_deck, searched):
    deck, (gained, lost, *_) = weak_deck
    page = owner.get(searched.get_absolute_url()).text
    assert ['value="0" checked' in page, 'value="1" checked' in page] == [True, False]
    assert apply(owner, searched) == {"deck": deck.pk, "version": deck.version + 1}
    assert [card in plan_of(deck).cards for card in (gained, lost)] == [True, False]
    assert "already" in owner.submits(f"/studies/{searched.pk}/apply/", proposals=[0])
    apply(owner, searched, proposals=[0, 1])
    assert lost in plan_of(deck).cards


def test_changes_that_cannot_be_made_are_refused_with_the_reason(owner, weak_deck, searched):
    deck, better = weak_deck
    assert "Choose at least one" in owner.submits(f"/studies/{searched.pk}/apply/")
    assert "No proposal has the place 99" in apply(owner, searched, proposals=[0, 99])["detail"]
    update_deck(deck=deck, cards=better[1:])
    assert "is no longer in the deck" in apply(owner, searched)["detail"]
    Study.objects.update(status="running", finished=None)
    assert "still running" in apply(owner, searched)["detail"]
