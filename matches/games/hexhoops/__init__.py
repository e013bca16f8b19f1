"""Hex Hoops, as a hosted game."""

from collections.abc import Mapping, Sequence

from cards.hexhoops.store import action_cards, schemes
from decks.hexhoops.teams import book_of, players_of
from decks.legality import require_legal
from decks.models import Deck
from decks.plans import Plan, plan_of
from matches.games import HostedGame, LaidTable
from matches.games.about import About
from matches.games.art import BoardArt
from matches.games.hexhoops.controls import control, offers_nothing
from matches.games.hexhoops.stage import Stage
from matches.games.options import GameOption
from matches.games.scoring import Scoring
from rules.errors import Refusal
from rules.hexhoops.game import HEX_HOOPS
from rules.hexhoops.house import USUAL_BOOK
from rules.hexhoops.picture import conceal, draw
from rules.hexhoops.result import box_score
from rules.hexhoops.state import Kit, Setup
from rules.hexhoops.teams import Book
from rules.legends.formats import Format

SHORTEST_RATED = 11
OPTIONS = (
    GameOption(
        "target",
        "Target score",
        {"21": "21, a full game", "11": "11, a short game", "5": "5, a few possessions"},
    ),
    GameOption("contests", "Contests", {"printed": "As printed", "firm": "Firm: never easier than Guarded"}),
)


def lay_table(plans: Sequence[Plan], _abilities: bool, options: Mapping[str, str] | None = None) -> LaidTable:
    chosen = {option.key: option.default for option in OPTIONS} | dict(options or {})
    for plan in plans:
        if plan.format is not Format.TEAM:
            raise Refusal(f"Hex Hoops takes Team Mode rosters, and {plan.name} is {plan.format.label}.")
        require_legal(plan)
    kit = Kit(tuple(player for plan in plans for player in players_of(plan)), action_cards(), schemes())
    one, other = map(_book, plans)
    setup = Setup(kit, (one, other), int(chosen["target"]), chosen["contests"] == "firm")
    too_short = f"A game to {setup.target} can be over in two baskets." if setup.target < SHORTEST_RATED else ""
    return LaidTable(setup, Format.TEAM.value, too_short)


def _book(plan: Plan) -> Book:
    """A bare Team Mode deck borrows the House's."""
    return book_of(plan.stored) if plan.stored and plan.stored.game == HEX_HOOPS.key else USUAL_BOOK


def starter_decks() -> list[Plan]:
    teams = Deck.objects.starters().filter(game=HEX_HOOPS.key)[:2]
    if len(teams) < 2:
        raise Refusal("The ready-made teams have been removed. Name two teams.")
    return [plan_of(team) for team in teams]


ART = BoardArt(
    draw=draw,
    control=control,
    stage=Stage,
    conceal=conceal,
    folder="matches/hexhoops",
    pauses=frozenset(["possession_over"]),
    passes={"highlight": None, "react": None},
    offers_nothing=offers_nothing,
    opens_on="half_court",
    round_name="possession",
    points=lambda picture: (picture.floor.points, f"First to {picture.floor.target}"),
    passes_label="Play on when I have no Highlight or Reaction to play, though a person may notice",
)
GAME = HostedGame(
    HEX_HOOPS,
    lay_table,
    starter_decks,
    box_score,
    "matches/hexhoops/box_score.html",
    art=ART,
    formats={Format.TEAM.value: HEX_HOOPS.name},
    scoring=Scoring(least_winning_points=1),
    options=lambda _gm: OPTIONS,
    about=About(
        blurb="Five against five on a court of hexes. Cut, screen, pass and shoot with cards against a ten-second "
        "clock, and let a D20 settle it. Your roster is a Team Mode deck.",
        rules_url="hexhoops-rules",
        links={"Teams": "hexhoops-teams", "Build a team": "new-hexhoops-team"},
        abilities_name="",
        deck_name="team",
    ),
)
