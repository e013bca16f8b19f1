from dataclasses import replace

from django.db import transaction

from accounts import limits
from accounts.gms import house_gm
from accounts.inbox import notify
from accounts.models import GM
from accounts.moderation.blocks import require_welcome
from cards.models import Ruleset
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.board.reading import seat_of
from matches.board.services import start_at_the_board
from matches.challenges.closing import close_all, show_on_the_board
from matches.challenges.terms import Disclosure, Terms, format_name
from matches.games import hosted
from matches.games.options import settle
from matches.leagues.terms import terms_of
from matches.models import Challenge, League, Series
from matches.provenance import cards_with_own_figures
from matches.recording import Entrant, plans_of
from matches.simulation import start_simulation
from rules.errors import Refusal

MOST_OPEN = 50
Status, Audience = Challenge.Status, Challenge.Audience


@transaction.atomic
def send_challenge(
    *,
    gm: GM,
    opponent: GM | None = None,
    deck: Deck | None = None,
    terms: Terms | None = None,
    listed: bool = False,
    agreed_before: bool = False,
) -> Challenge:
    """With no opponent it is for whoever has its link or, if it is `listed`, for anyone.

    Terms that the two `agreed_before` may name an option that is open to the opponent alone, such as their own cards.
    """
    if opponent == gm:
        raise Refusal("You cannot challenge yourself. To try out a deck, play a bot.")
    if opponent:
        require_welcome(gm, opponent)
    if Challenge.objects.filter(challenger=gm, status=Status.OPEN).count() >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} open challenges. Withdraw one first.")
    terms = (terms or Terms()).checked()
    if deck:
        require_use_of(deck, gm)
        terms = replace(
            terms, game=deck.game, format=terms.format or deck.format, ruleset=terms.ruleset or deck.ruleset
        )
    if not agreed_before:
        terms = _with_options_settled(terms, gm)
    audience = Audience.NAMED if opponent else Audience.ANYONE if listed else Audience.LINK
    challenge = Challenge(challenger=gm, opponent=opponent, audience=audience, deck=deck, **vars(terms))
    challenge.ruleset_version = _version_of(challenge)
    _brought(challenge, deck)
    limits.spend(limits.BOT_GAMES if opponent and opponent.is_house else limits.CHALLENGES)
    challenge.save()
    if opponent:
        text = f"{gm} challenges you in {format_name(terms.game, terms.format)}."
        notify(gm=opponent, text=text, url=challenge.get_absolute_url())
    return challenge


@transaction.atomic
def accept(
    *, challenge: Challenge, gm: GM, deck: Deck | None = None, shared_only: bool = False, shown: str = ""
) -> Series:
    """`shown` is the digest of the disclosure that the GM read. `shared_only` refuses the challenger's own figures."""
    if challenge.audience == Audience.NAMED and gm != challenge.opponent:
        raise Refusal(f"Only {challenge.opponent} can accept this challenge.")
    if gm == challenge.challenger:
        raise Refusal("You cannot accept your own challenge.")
    require_welcome(gm, challenge.challenger)
    if deck:
        require_use_of(deck, gm)
    series = _begin(challenge, Entrant(gm, None), deck, shared_only, shown)
    notify(gm=challenge.challenger, text=f"{gm} accepted your challenge.", url=series.get_absolute_url())
    return series


@transaction.atomic
def challenge_bot(
    *, gm: GM, deck: Deck | None = None, against: Deck | None = None, bot: str = "", terms: Terms | None = None
) -> Series:
    """A bot accepts at once, with a starter deck unless it is given another."""
    challenge = send_challenge(gm=gm, opponent=house_gm(), deck=deck, terms=terms)
    if deck and against is None:
        starters = Deck.objects.starters().filter(game=deck.game, format=deck.format, legal=True)
        against = starters.exclude(pk=deck.pk).first() or deck
    return _begin(challenge, Entrant(house_gm(), None, bot or hosted(challenge.game).default_bot), against)


def play_a_bot_now(*, gm: GM, game: str) -> Series:
    starters = hosted(game).starter_decks
    deck, against = (plan.stored for plan in starters()) if starters else (None, None)
    return challenge_bot(gm=gm, deck=deck, against=against, terms=Terms(Series.Kind.PLAYED, game=game))


@transaction.atomic
def decline(*, challenge: Challenge, gm: GM) -> None:
    if gm != challenge.opponent:
        raise Refusal("You can decline only a challenge that was sent to you.")
    _close(challenge, Status.DECLINED)
    notify(gm=challenge.challenger, text=f"{gm} declined your challenge.", url=challenge.get_absolute_url())


@transaction.atomic
def withdraw(*, challenge: Challenge, gm: GM) -> None:
    if gm != challenge.challenger:
        raise Refusal(f"Only {challenge.challenger} can withdraw this challenge.")
    _close(challenge, Status.WITHDRAWN)


@transaction.atomic
def rematch(*, series: Series, gm: GM) -> Challenge:
    """The same decks on the same terms. It comes back accepted if the opponent is a bot, or had offered one too."""
    # Two GMs who both ask for a rematch get one Series.
    series = Series.objects.select_for_update(no_key=True).get(pk=series.pk)
    own = seat_of(series, gm)
    if own is None or series.running:
        raise Refusal("You can ask for a rematch only of a Series of yours that has ended.")
    other = series.seats.get(number=1 - own.number)
    if own.deck is None and hosted(series.game).uses_decks:
        raise Refusal("The deck that you played is not on record. Send a new challenge.")
    if offered := series.rematches.filter(status=Status.OPEN).first():
        if offered.challenger != gm:
            accept(challenge=offered, gm=gm, deck=own.deck, shared_only=not series.why_unrated)
        return offered
    if under_way := series.rematches.filter(series__status=Series.Status.RUNNING).first():
        return under_way
    agreed = Challenge.objects.filter(series=series).first()
    in_a_league = agreed is None and series.kind == Series.Kind.SIMULATED
    if agreed:
        terms = Terms.of(agreed)
    elif in_a_league:
        terms = _terms_of_its_league(series, gm)
    else:
        kind = Series.Kind.PLAYED if series.pace or series.kind == Series.Kind.LOGGED else Series.Kind.SIMULATED
        terms = Terms(kind, game=series.game, format=series.format)
    if other.gm.is_house:
        against = Deck.objects.visible_to(gm).filter(pk=other.deck_id or 0).first()
        challenge = challenge_bot(gm=gm, deck=own.deck, against=against, bot=other.bot, terms=terms).challenge
    elif other.gm.user_id is None:
        raise Refusal(f"{other.gm} has no account to send a challenge to.")
    else:
        if agreed:
            _require_the_same_rules(agreed)
        known = bool(agreed) or in_a_league
        challenge = send_challenge(gm=gm, opponent=other.gm, deck=own.deck, terms=terms, agreed_before=known)
    challenge.rematch_of = series
    challenge.save(update_fields=["rematch_of"])
    _require_options_on_offer(challenge, other.gm)
    show_on_the_board(series.pk)
    return challenge


def _terms_of_its_league(series: Series, gm: GM) -> Terms:
    """Only for a member, since they may name the organiser's own rules or cards."""
    league = League.objects.of(gm).filter(seasons__fixtures__series=series).first()
    if league is None:
        raise Refusal("Its terms were a league's, and you no longer have them. Send a new challenge.")
    return terms_of(league, Series.Kind.SIMULATED)


def _with_options_settled(terms: Terms, gm: GM) -> Terms:
    offered, chosen = hosted(terms.game).options(gm), dict(terms.options)
    if any(option.key == "format" for option in offered):
        chosen.setdefault("format", terms.format)
    options = settle(offered, chosen)
    return replace(terms, options=options, format=options.get("format", terms.format))


def require_use_of(deck: Deck, gm: GM) -> None:
    if deck.owner != gm and not deck.owner.is_house:
        raise Refusal("Play a deck of your own, or a starter deck.")


def _brought(challenge: Challenge, deck: Deck | None) -> Plan | None:
    """A deck under the challenge's ruleset; or a refusal, if it does not meet the terms."""
    game = hosted(challenge.game)
    if not game.uses_decks:
        if game.lay_table([], challenge.abilities, challenge.options).own_cards and challenge.shared_only:
            raise Refusal("This challenge takes the shared catalogue only, and the cards are a GM's own.")
        return None
    if deck is None or deck.game != challenge.game:
        raise Refusal(f"Choose a deck for {game.rules.name}.")
    if deck.format != challenge.format:
        wanted = format_name(challenge.game, challenge.format)
        raise Refusal(f"Both decks must be of one format, {wanted}, and {deck} is {deck.get_format_display()}.")
    if challenge.ruleset is None:
        raise Refusal("The ruleset of this challenge has been deleted.")
    plan = replace(plan_of(deck), ruleset=challenge.ruleset)
    game.lay_table([plan, plan], challenge.abilities, challenge.options)
    if challenge.shared_only and (own := cards_with_own_figures(plan)):
        raise Refusal(f"This challenge takes the shared catalogue only, and {own[0]} has a GM's own figures.")
    return plan


def _begin(
    challenge: Challenge, opponent: Entrant, deck: Deck | None, shared_only: bool = False, shown: str = ""
) -> Series:
    _close(challenge, Status.ACCEPTED)
    game, challenger = hosted(challenge.game), challenge.challenger
    opponent = replace(opponent, plan=_brought(challenge, deck))
    try:
        plan = _brought(challenge, challenge.deck)
    except Refusal:
        # The reasons would name the cards of a private deck.
        raise Refusal(
            f"{challenger}'s deck no longer meets the terms. They must mend it, or challenge again."
        ) from None
    if shared_only and plan and cards_with_own_figures(plan):
        raise Refusal(f"{challenger}'s deck now has figures of a GM's own. Look at the challenge again.")
    if shown and shown != Disclosure.of(plan).digest:
        raise Refusal(f"{challenger}'s deck has changed since you saw what it brings. Look at the challenge again.")
    _require_options_on_offer(challenge, opponent.gm)
    entrants, kind = [Entrant(challenger, plan), opponent], challenge.kind
    if opponent.gm.is_house and (kind == Series.Kind.SIMULATED or challenger.kind == GM.Kind.VISITOR):
        kind = Series.Kind.EXHIBITION
    if challenge.pace:
        table = game.lay_table(plans_of(entrants), challenge.abilities, challenge.options)
        series = start_at_the_board(
            game=game,
            table=table,
            entrants=entrants,
            kind=kind,
            pace=challenge.pace,
            turn_seconds=challenge.turn_seconds,
            suggestions=challenge.suggestions,
        )
    else:
        entrants = [replace(entrant, bot=entrant.bot or game.default_bot) for entrant in entrants]
        series = start_simulation(
            game=game, entrants=entrants, kind=kind, abilities=challenge.abilities, options=challenge.options
        )
    # Last, so that no edit can slip in between this check and the Series' copy of the rules.
    _require_the_same_rules(challenge)
    challenge.opponent, challenge.series = opponent.gm, series
    challenge.save(update_fields=["opponent", "series"])
    return series


def _require_options_on_offer(challenge: Challenge, opponent: GM) -> None:
    """A third GM may since have made their cards private. A league's terms are its organiser's to choose."""
    game = hosted(challenge.game)
    for own, other in zip(game.options(challenge.challenger), game.options(opponent), strict=True):
        value = challenge.options.get(own.key, own.default)
        if value not in own.choices_with(value) and value not in other.choices and not _is_a_leagues(challenge):
            raise Refusal(f"That choice of {own.label.lower()} is no longer available. It takes a new challenge.")


def _is_a_leagues(challenge: Challenge) -> bool:
    return hasattr(challenge, "fixture") or hasattr(challenge.rematch_of, "fixture")


def _version_of(challenge: Challenge) -> int:
    return Ruleset.objects.filter(pk=challenge.ruleset_id or 0).values_list("version", flat=True).first() or 0


def _require_the_same_rules(challenge: Challenge) -> None:
    if challenge.ruleset and _version_of(challenge) != challenge.ruleset_version:
        raise Refusal(f"{challenge.ruleset} has been edited since these terms were set. It takes a new challenge.")


def _close(challenge: Challenge, status: Challenge.Status) -> None:
    # A double click, two takers, or an acceptance racing a withdrawal: only one finds it open.
    if not close_all(Challenge.objects.filter(pk=challenge.pk), status):
        challenge.refresh_from_db()
        raise Refusal(f"This challenge has already been {challenge.status}.")
    challenge.status = status
