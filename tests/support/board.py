"""Series at the board, for tests: starting one from a known seed, and playing it through the services."""

from unittest.mock import patch

from cards.rulesets.house import copy_ruleset, update_ruleset
from cards.rulesets.store import standard_ruleset
from matches import archive
from matches.board import services
from matches.challenges.services import accept, send_challenge
from matches.challenges.terms import Terms
from matches.games import hosted
from matches.models import Series
from matches.table.services import sit_down
from rules.chance import Stream
from rules.engine import replay
from rules.legends.abilities import ABILITIES
from tests.support.catalogue import starter

DECKS = {
    "tier": ("Class of 2004", "Eighties Greats"),
    "set": ("Pace and Space", "Old School"),
    "team": ("Showtime Lakers", "Big Three Celtics"),
}


def seeded(seed):
    return patch("matches.board.services.new_seed", return_value=seed)


def agreed(one, other, seed=1, format="tier", decks=None, **terms):
    first, second = decks or map(starter, DECKS[format])
    challenge = send_challenge(gm=one, opponent=other, deck=first, terms=Terms("played", **terms))
    with seeded(seed):
        return accept(challenge=challenge, gm=other, deck=second)


def at_a_table(host, opponent, seed=1, decks=DECKS["tier"]):
    given = dict(zip(("deck", "borrowed"), map(starter, decks), strict=False), registered=bool(opponent.user_id))
    with seeded(seed):
        return sit_down(host=host, opponent=opponent.name, game=hosted("legends"), **given)


def fresh(series):
    return Series.objects.get(pk=series.pk)


def match_of(series):
    """The whole Series replayed from its start, which is not how the board resumes it."""
    series = fresh(series)
    return replay(hosted(series.game).rules, archive.setup_of(series), series.seed, series.log.decisions)


def answer(series, seat, given):
    seats = list(series.seats.all())
    gm = seats[0 if series.on_one_device else seat].gm
    services.decide(series=series, gm=gm, prompt=seats[seat].prompt_number, answer=given, seat=seat)


def random_moves(match, seed=0):
    """Yields each prompt with a legal answer, and then applies that answer to the match."""
    while match.pending:
        prompt = next(iter(match.pending.values()))
        given = prompt.random_answer(Stream(f"moves/{seed}/{len(match.decisions)}"))
        yield prompt, given
        match.decide(prompt.seat, given)


def play(series, until=lambda _match, _prompt: False, seed=0):
    """Plays a Series between two people at random. Returns the prompt that it stopped at, with a legal answer."""
    match = match_of(series)
    for prompt, given in random_moves(match, seed):
        if until(match, prompt):
            return prompt, given
        answer(series, prompt.seat, given)
    return None


def asks(kind):
    return lambda _match, prompt: prompt.kind == kind


def in_game(number):
    return lambda match, _prompt: match.state.game == number


def house_rules(gm, ruleset=None, abilities=4):
    """A ruleset of the GM's own, new unless one is given, with only so many of the abilities."""
    ruleset = ruleset or copy_ruleset(gm=gm, source=standard_ruleset())
    update_ruleset(ruleset=ruleset, gm=gm, abilities=[ability.key for ability in ABILITIES[:abilities]])
    return ruleset
