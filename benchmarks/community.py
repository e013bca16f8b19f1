"""Fills a site from within. Sign-ups over HTTP would all come from one address, and meet its rate limit."""

import random
from typing import Any

from django.test import Client

from accounts.gms import gm_of
from accounts.models import GM, User
from accounts.tokens import issue_token
from decks.models import Deck
from matches.challenges.services import accept, send_challenge
from matches.challenges.terms import Terms
from tests.support.catalogue import copy_of_starter, import_everything, run_jobs


def make_gms(count: int) -> list[dict[str, Any]]:
    """Each is signed in, and has a token and a public deck."""
    made = []
    for number in range(count):
        user, browser = User.objects.create_user(f"gm{number}"), Client()
        browser.force_login(user)
        deck = copy_of_starter(gm_of(user))
        Deck.objects.filter(pk=deck.pk).update(visibility=Deck.Visibility.PUBLIC)
        token, session = issue_token(user=user, name="benchmark")[1], browser.cookies["sessionid"].value
        made.append({"name": user.username, "token": token, "session": session, "deck": deck.pk})
    return made


def make_a_past(series: int) -> None:
    """The real catalogue, and a history between the GMs."""
    import_everything()
    chance, decks = random.Random(1), list(Deck.objects.filter(owner__kind=GM.Kind.MEMBER).select_related("owner"))
    for _ in range(series):
        one, other = chance.sample(decks, 2)
        challenge = send_challenge(gm=one.owner, opponent=other.owner, deck=one, terms=Terms())
        accept(challenge=challenge, gm=other.owner, deck=other)
    run_jobs()
