"""Taking a departing GM's name, their guests' names and their words out of the rows that stay."""

import re
import secrets

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Concat, Substr

from accounts.models import GM, Notice, Report
from jobs.models import Job
from matches.leagues import simulating
from matches.models import Challenge, Change, Entry, LoggedResult, Membership, Party, Seat, Series
from matches.records.keeping import rename_decks


def take_names_away(gm: GM) -> GM:
    """Returns the GM as it is now."""
    _drop_notices_naming(gm)
    stopped = Series.objects.of(gm).filter(why_stopped__regex=rf"^{re.escape(gm.name)} (made|called) ")
    stopped.update(why_stopped=Concat(Value("A former GM"), Substr("why_stopped", len(gm.name) + 1)))
    for one in GM.objects.filter(Q(pk=gm.pk) | Q(host=gm) | Q(claimed_by=gm)):
        _reword_failed_simulations(one)
        word = "guest" if one.is_guest else "GM"
        # The slug ends in chance, since a member may have taken any that could be foreseen.
        one.name, one.slug = f"Former {word} {one.pk}", f"former-{word.lower()}-{secrets.token_hex(4)}"
        if one.is_guest:
            # A token that nobody was given: an empty one could be matched.
            one.guest_key, one.claim_token = one.slug, secrets.token_hex(20)
        one.save()
    return GM.objects.get(pk=gm.pk)


def erase_words(gm: GM) -> None:
    theirs = GM.objects.filter(Q(pk=gm.pk) | Q(host=gm))
    _number_decks(theirs)
    noting = Q(action="changed the note") | Q(action="corrected it", detail__icontains="note")
    edits = Change.objects.filter(noting, result=OuterRef("pk")).order_by("-id")
    author = Coalesce(Subquery(edits.values("by")[:1]), "logged_by", output_field=BigIntegerField())
    touched = LoggedResult.objects.filter(pk__in=Change.objects.filter(by=gm).values("result"))
    touched.alias(author=author).filter(author=gm.pk).update(note="")
    # A trail quotes names, decks and notes. The reasons that others gave are their own words.
    quoting = Q(result__in=Party.objects.filter(gm__in=theirs).values("result"))
    reasons = Q(action__startswith="disputed") | Q(action__startswith="turned down")
    Change.objects.filter(Q(by=gm) | (quoting & ~reasons)).update(detail="")


def _number_decks(gms: QuerySet[GM]) -> None:
    """Each deck still has a name of its own, so an opponent's record against it stays apart from the others."""
    seats = Seat.objects.filter(gm__in=gms).exclude(deck_name="").exclude(deck__owner__kind=GM.Kind.HOUSE)
    names = list(dict.fromkeys(seats.order_by("id").values_list("deck_name", flat=True)))
    labels = (label for number in range(1, 2 * len(names) + 1) if (label := f"Deck {number}") not in names)
    label_of = dict(zip(names, labels, strict=False))
    rename_decks({pk: label_of[name] for pk, name in seats.values_list("pk", "deck_name")})


def _reword_failed_simulations(gm: GM) -> None:
    """A league's simulation tells its organiser whose deck stopped it."""
    seasons = set(Entry.objects.filter(gm=gm).values_list("season", flat=True))
    for job in Job.objects.filter(kind=simulating.JOB, error__contains=gm.name):
        if job.payload["season"] in seasons:
            job.error = "It was held up by a GM who has since left."
            job.save(update_fields=["error"])


def _drop_notices_naming(gm: GM) -> None:
    """Only in the inboxes of those who had to do with this GM, since a name can also be an ordinary word."""
    leagues = Q(league__memberships__gm=gm) | Q(league__in=Entry.objects.filter(gm=gm).values("season__league"))
    results = LoggedResult.objects.involving(gm)
    acquaintances = (
        Seat.objects.filter(series__seats__gm=gm).values("gm"),
        Challenge.objects.filter(challenger=gm).values("opponent"),
        Challenge.objects.filter(opponent=gm).values("challenger"),
        Membership.objects.filter(leagues).values("gm"),
        Party.objects.filter(result__in=results).values("gm"),
        results.values("logged_by"),
        GM.objects.filter(claimed_by=gm).values("host"),
        Report.objects.filter(owner=gm).values("by"),
        GM.objects.filter(Exists(Report.objects.filter(by=gm)), user__is_staff=True).values("pk"),
    )
    theirs = Q(*(Q(gm__in=gms) for gms in acquaintances), _connector=Q.OR)
    whole_name = re.compile(rf"(?<!\w){re.escape(gm.name)}(?!\w)")
    for notice in Notice.objects.filter(theirs, text__contains=gm.name):
        if whole_name.search(notice.text):
            notice.delete()
