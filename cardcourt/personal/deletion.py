"""Deleting an account. Its GM stays, without a name, so that other GMs' records, ratings and leagues are unchanged."""

from contextlib import suppress
from itertools import chain

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import ProtectedError, Q

from accounts.lockout import unlock
from accounts.models import GM, Takedown, User
from accounts.moderation.subjects import subject_of
from cardcourt import post
from cardcourt.personal import anonymity, leaving
from cardcourt.personal.relations import RELATIONS, Fate
from cards import models as cards
from cards.pickup.models import PickupSet
from cards.turns import in_turn
from jobs.models import Job
from jobs.queue import cancel
from matches.models import League, Series
from rules.errors import Refusal
from rules.pickup.game import PICKUP

_STATISTICS = (cards.SeasonLine, cards.Alias, cards.ExternalId, cards.WholeSeason, cards.WholeCareer)


@in_turn()
def delete_account(*, gm: GM) -> None:
    user = User.objects.filter(gm=gm).first()
    if user is None:
        raise Refusal("This account has been deleted already.")
    _require_a_successor(user)
    leaving.hold_what_is_under_way(gm)
    # Before anybody is told, so that no new notice has the name.
    gm = anonymity.take_names_away(gm)
    leaving.leave_everything(gm)
    anonymity.erase_words(gm)
    _stop_jobs(gm)
    # Exhibitions, and Series at a real table that never got as far as a result.
    Series.objects.filter(private_to=gm, logged=None).delete()
    for relation in RELATIONS:
        if relation.fate is Fate.DELETED:
            relation.rows_of(gm).delete()
    _clear_catalogue(gm)
    _clear_pickup_sets(gm)
    for takedown in Takedown.objects.filter(owner=gm):
        # One whose subject stays must go on keeping it from view.
        if subject_of(takedown) is None:
            takedown.delete()
    _forget_user(user, gm)


def _forget_user(user: User, gm: GM) -> None:
    """These name a user without pointing at one."""
    unlock(user)
    addresses = [address for address in (user.email, user.unconfirmed_email) if address]
    letters = Q(
        *(Q(payload__address__iexact=one) for one in addresses), payload__username=user.username, _connector=Q.OR
    )
    Job.objects.filter(letters, kind=post.JOB).delete()
    for row in (user, gm):
        LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk)).delete()
    user.delete()


def _require_a_successor(user: User) -> None:
    others = User.objects.exclude(pk=user.pk)
    if user.is_superuser and others.exists() and not others.filter(is_superuser=True, is_active=True).exists():
        raise Refusal("Nobody else could run this site. In the admin, make another GM staff and a superuser first.")


def _stop_jobs(gm: GM) -> None:
    own = leaving.own_jobs(gm)
    for job in own.filter(finished=None):
        cancel(job)
    own.delete()
    gm.jobs.update(owner=None)


def _clear_catalogue(gm: GM) -> None:
    """Their own decks and collection are gone by now, so whatever is still held is held by somebody else."""
    sets = cards.CardSet.objects.filter(owner=gm)
    collected = cards.OwnedCard.objects.filter(card__set__owner=gm, card__set__published=True).values("card__set")
    rules = (model.objects.filter(owner=gm) for model in (cards.Ruleset, cards.WinCondition))
    for row in chain(sets.exclude(pk__in=collected), *rules):
        with suppress(ProtectedError):
            row.delete()
    cards.Ruleset.objects.filter(owner=gm).update(retired=True)
    # A set that stays goes on reading the statistics that its owner imported.
    if not sets.exists():
        for model in _STATISTICS:
            model.objects.filter(owner=gm).delete()
        cards.Player.objects.filter(owner=gm, cards=None, lines=None).delete()
    # Staff can still undo what went into the shared catalogue.
    gm.imports.filter(Q(shared=False) | Q(published=None)).delete()


def _clear_pickup_sets(gm: GM) -> None:
    """A league names its set among its options, where no foreign key protects it."""
    named = {
        options.get("cards") for options in League.objects.filter(game=PICKUP.key).values_list("options", flat=True)
    }
    for card_set in PickupSet.objects.filter(owner=gm):
        if str(card_set.pk) not in named:
            card_set.delete()
