from django.db import transaction

from accounts.inbox import notify
from accounts.models import GM
from decks.models import Deck
from decks.plans import plan_of
from matches.games import hosted
from matches.models import Challenge, Series
from matches.recording import Entrant
from matches.simulation import start_simulation
from rules.errors import Refusal

MOST_OPEN = 50
Status = Challenge.Status


@transaction.atomic
def send_challenge(*, gm: GM, opponent: GM, deck: Deck, abilities: bool = True) -> Challenge:
    if opponent == gm:
        raise Refusal("You cannot challenge yourself. To try out a deck, play an exhibition.")
    if Challenge.objects.filter(challenger=gm, status=Status.OPEN).count() >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} open challenges. Withdraw one first.")
    _require_use_of(deck, gm)
    # Against itself, so that an illegal deck is refused now, and not when the opponent accepts.
    hosted(deck.game).lay_table([plan_of(deck)] * 2, abilities)
    challenge = Challenge.objects.create(challenger=gm, opponent=opponent, deck=deck, abilities=abilities)
    notify(gm=opponent, text=f"{gm} challenges you in {deck.get_format_display()}.", url=challenge.get_absolute_url())
    return challenge


@transaction.atomic
def accept(*, challenge: Challenge, gm: GM, deck: Deck) -> Series:
    if gm != challenge.opponent:
        raise Refusal(f"Only {challenge.opponent} can accept this challenge.")
    _require_use_of(deck, gm)
    if deck.game != challenge.deck.game:
        raise Refusal("Both decks must be for the same game.")
    _close(challenge, Status.ACCEPTED)
    game = hosted(deck.game)
    seats = ((challenge.challenger, challenge.deck), (gm, deck))
    entrants = [Entrant(who, plan_of(brought), game.default_bot) for who, brought in seats]
    series = start_simulation(game=game, entrants=entrants, kind=Series.Kind.SIMULATED, abilities=challenge.abilities)
    challenge.series = series
    challenge.save(update_fields=["series"])
    notify(gm=challenge.challenger, text=f"{gm} accepted your challenge.", url=series.get_absolute_url())
    return series


@transaction.atomic
def turn_down(*, challenge: Challenge, gm: GM) -> None:
    """Its opponent declines a challenge; its challenger withdraws it."""
    if gm == challenge.challenger:
        _close(challenge, Status.WITHDRAWN)
    else:
        _close(challenge, Status.DECLINED)
        notify(gm=challenge.challenger, text=f"{gm} declined your challenge.", url=challenge.get_absolute_url())


def _require_use_of(deck: Deck, gm: GM) -> None:
    if deck.owner != gm and not deck.owner.is_house:
        raise Refusal("Play a deck of your own, or a starter deck.")


def _close(challenge: Challenge, status: Status) -> None:
    # A double click, or an acceptance racing a withdrawal: only one finds it open.
    if not Challenge.objects.filter(pk=challenge.pk, status=Status.OPEN).update(status=status):
        challenge.refresh_from_db()
        raise Refusal(f"This challenge has already been {challenge.status}.")
    challenge.status = status
