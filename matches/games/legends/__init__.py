"""Card Court Legends, as a hosted game."""

from collections.abc import Sequence
from dataclasses import replace

from accounts.models import GM
from cards.models import Ruleset
from cards.rulesets.store import rules_of, standard_ruleset
from decks.legality import require_legal
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.games import HostedGame, LaidTable
from matches.games.about import About
from matches.games.art import BoardArt
from matches.games.legends.controls import control
from matches.games.legends.stage import Stage
from matches.games.scoring import Scoring
from rules.errors import Refusal
from rules.legends import state
from rules.legends.box_score import box_score
from rules.legends.court import conceal, draw_court
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.win_conditions import WIN_CONDITIONS


def lay_table(plans: Sequence[Plan], abilities: bool, _options: object = None) -> LaidTable:
    one, other = plans
    if one.format is not other.format:
        raise Refusal(
            f"Both decks must be of one format, but {one.name} is {one.format.label} "
            f"and {other.name} is {other.format.label}."
        )
    # The first deck's ruleset governs, so that nobody needs a second copy of a deck.
    require_legal(one, replace(other, ruleset=one.ruleset))
    ruleset = rules_of(one.ruleset)
    ruleset.check()
    return LaidTable(
        state.Setup(one.format, (one.as_played(), other.as_played()), ruleset, abilities), one.format.value
    )


def lay_real_table(
    plans: Sequence[Plan], abilities: bool, deck_format: str, ruleset: Ruleset | None = None
) -> LaidTable:
    if plans:
        table = lay_table(plans, abilities)
        return replace(table, setup=replace(table.setup, real_cards=True))
    nothing, rules = state.Deck(()), rules_of(ruleset or standard_ruleset())
    rules.check()
    return LaidTable(
        state.Setup(Format(deck_format), (nothing, nothing), rules, abilities, real_cards=True), deck_format
    )


def real_table_terms(setup: state.Setup, gm: GM) -> tuple[Ruleset | None, bool]:
    """A setup keeps a copy of its rules. Of the rulesets of that name, one that still matches it comes first."""
    named = Ruleset.objects.usable_by(gm).filter(game=LEGENDS.key, name=setup.ruleset.name)
    return min(named, key=lambda one: rules_of(one) != setup.ruleset, default=None), setup.abilities


def starter_decks() -> list[Plan]:
    decks = Deck.objects.starters().filter(format=Format.TIER)[:2]
    if len(decks) < 2:
        raise Refusal("The starter decks have been removed. Name two decks.")
    return [plan_of(deck) for deck in decks]


ART = BoardArt(
    draw=draw_court,
    control=control,
    stage=Stage,
    conceal=conceal,
    folder="matches/legends",
    pauses=frozenset(["team_event", "matchup", "contest", "game_won"]),
    passes={"cancel_team_event": False, "cancel_player_event": None},
    passes_label="Pass on my Timeouts without asking",
    in_the_open=frozenset(
        ["cancel_team_event", "cancel_player_event", "lineup_set", "resolved", "score", "overtime_winner"]
    ),
)
SCORING = Scoring(
    wins=3,
    most_points=15,
    overtime=True,
    home_court=True,
    points_name="Matchup points",
    theme_name="Win Condition",
    themes=tuple(condition.name for condition in WIN_CONDITIONS),
)
GAME = HostedGame(
    LEGENDS,
    lay_table,
    starter_decks,
    lambda setup, events: box_score(setup, events) if setup.has_decks else None,
    "matches/legends/box_score.html",
    formats={deck_format.value: deck_format.label for deck_format in Format},
    adviser="strong",
    art=ART,
    scoring=SCORING,
    lay_real_table=lay_real_table,
    real_table_terms=real_table_terms,
    about=About(
        blurb="Build a deck from real NBA trading cards. Five players a side meet position by position, the numbers on "
        "their backs decide, and three Games win the Series.",
        rules_url="rules",
        links={"Cards": "cards", "Decks": "decks"},
        abilities_name="GM abilities",
    ),
)
