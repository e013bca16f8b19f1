"""What can be reported, and how staff unpublish each kind of thing."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import GM
from accounts.moderation import blocks, sanctions
from accounts.moderation.subjects import Kind, register
from cardcourt.personal.leaving import hand_on, hold_what_is_under_way, own_jobs
from cards.catalogue import update_set
from cards.models import CardSet, Ruleset
from cards.pickup.models import PickupSet
from cards.pickup.sets import publish_set
from cards.turns import take_turn
from decks.editing import update_deck
from decks.models import Deck
from jobs.queue import cancel
from matches import masking
from matches.board.errors import Overtaken
from matches.board.sitting import locked
from matches.challenges.closing import withdraw_all
from matches.models import Challenge, League, Ledger, LoggedResult, Pace, Series

KINDS = (
    Kind("gm", "GM", GM, lambda _gm, _key: GM.objects.all(), owner=lambda gm: gm.host or gm, lookup="slug"),
    Kind(
        "deck",
        "deck",
        Deck,
        Deck.objects.visible_to,
        url=lambda deck: deck.share_url,
        excerpt=lambda deck: deck.notes,
        hold=masking.hold_series,
        unpublish=lambda deck: _hide_deck(deck),
        lifted=masking.unmask,
    ),
    Kind(
        "set",
        "set",
        CardSet,
        lambda gm, _key: CardSet.objects.visible_to(gm),
        unpublish=lambda cards: update_set(card_set=cards, gm=cards.owner, published=False),
    ),
    Kind(
        "pickup-set",
        "PICKUP set",
        PickupSet,
        lambda gm, _key: PickupSet.objects.visible_to(gm),
        unpublish=lambda cards: publish_set(card_set=cards, gm=cards.owner, published=False),
    ),
    # A ruleset is shared only by its link, which the takedown itself closes.
    Kind("ruleset", "ruleset", Ruleset, Ruleset.objects.usable_by, unpublish=lambda _ruleset: None),
    Kind(
        "league",
        "league",
        League,
        lambda gm, _key: League.objects.visible_to(gm),
        owner=lambda league: league.organiser,
        unpublish=lambda league: _make_private(league),
    ),
    Kind(
        "result",
        "result",
        LoggedResult,
        lambda gm, _key: LoggedResult.objects.visible_to(gm),
        owner=lambda result: result.logged_by,
        excerpt=lambda result: result.note,
    ),
)


def connect() -> None:
    for kind in KINDS:
        register(kind)
    blocks.BLOCKED.append(_withdraw_between)
    sanctions.FIRST_LOCKS.append(take_turn)
    sanctions.SUSPENDED.append(_release_others)


def _hide_deck(deck: Deck) -> None:
    # Before the deck's lock, which whoever holds the Ledger may need to record a Series with it.
    Ledger.hold()
    update_deck(deck=deck, visibility="private", action="Staff unpublished it.")
    masking.mask(deck)


def _make_private(league: League) -> None:
    Ledger.hold()
    League.objects.filter(pk=league.pk).update(public=False)


def _withdraw_between(one: GM, other: GM) -> None:
    withdraw_all(Challenge.objects.filter(Q(challenger=one, opponent=other) | Q(challenger=other, opponent=one)))


def _release_others(gm: GM) -> None:
    """Nothing is deleted, since a suspension can be lifted. A league with no heir waits for that."""
    hold_what_is_under_way(gm)
    withdraw_all(Challenge.objects.of(gm))
    _stop_untimed_series(gm)
    for job in own_jobs(gm).filter(finished=None):
        cancel(job)
    for league in League.objects.filter(organiser=gm):
        hand_on(league, why="its organiser cannot sign in")


def _stop_untimed_series(gm: GM) -> None:
    """No clock would end these. One that a bot is finishing for this GM needs them no more."""
    untimed = Series.objects.filter(kind=Series.Kind.PLAYED, status=Series.Status.RUNNING, pace=Pace.UNTIMED)
    for series in untimed.filter(seats__gm=gm, seats__bot="").exclude(seats__gm__kind=GM.Kind.HOUSE):
        with suppress(Overtaken), locked(series.pk) as sitting:
            sitting.stop("One of its GMs can no longer sign in.")
