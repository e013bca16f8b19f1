"""A fixture played on the site: one of its GMs challenges the other, on the league's terms."""

from django.db import transaction

from accounts.models import GM
from decks.models import Deck
from matches.challenges.services import send_challenge
from matches.leagues.decks import require_fit
from matches.leagues.progress import require_open
from matches.leagues.terms import terms_of
from matches.models import Challenge, Fixture, Ledger
from rules.errors import Refusal


@transaction.atomic
def challenge_for(*, gm: GM, fixture: Fixture, kind: str, pace: str, deck: Deck | None = None) -> Challenge:
    Ledger.hold()
    fixture.refresh_from_db()
    require_open(fixture)
    league, opponent = fixture.season.league, fixture.gm_1 if fixture.gm_0 == gm else fixture.gm_0
    if gm.pk not in fixture.gm_ids or opponent is None:
        raise Refusal(f"This fixture is {fixture}.")
    if opponent.user_id is None:
        raise Refusal(f"{opponent} has no account to play with. Log the result, or have it simulated.")
    if fixture.challenge and fixture.challenge.status == Challenge.Status.OPEN:
        raise Refusal("A challenge for this fixture is open already.")
    terms = terms_of(league, kind, pace)
    if deck:
        require_fit(league, deck)
    fixture.challenge = challenge = send_challenge(gm=gm, opponent=opponent, deck=deck, terms=terms, agreed_before=True)
    fixture.save(update_fields=["challenge"])
    return challenge
