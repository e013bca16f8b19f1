"""PICKUP Basketball, as a hosted game. Nobody brings a deck: both GMs draw from one set."""

from collections.abc import Mapping, Sequence

from django.db.models import Q

from accounts.models import GM
from cards.pickup.models import PickupSet
from decks.plans import Plan
from matches.games import HostedGame, Table
from matches.games.about import About
from matches.games.art import BoardArt
from matches.games.options import GameOption
from matches.games.pickup.controls import control
from matches.games.pickup.stage import Stage
from matches.games.scoring import Scoring
from rules.errors import Refusal
from rules.pickup.game import PICKUP
from rules.pickup.picture import draw
from rules.pickup.result import box_score
from rules.pickup.state import Format, new_setup

TEAMS = {Format.DEALT.value: "Dealt at random", Format.DRAFTED.value: "Drafted from six face-up cards"}


def options(gm: GM | None) -> list[GameOption]:
    sets = PickupSet.objects.visible_to(gm).select_related("owner")
    return [GameOption("format", "Teams", TEAMS), GameOption("cards", "Cards", {str(one.pk): str(one) for one in sets})]


def lay_table(_plans: Sequence[Plan], abilities: bool, chosen: Mapping[str, str] | None = None) -> Table:
    chosen = chosen or {}
    card_set = PickupSet.objects.filter(Q(pk=chosen["cards"]) if "cards" in chosen else Q(house=True)).first()
    if card_set is None:
        raise Refusal("That set of cards has been deleted.")
    setup = new_setup(card_set.name, card_set.deck(), Format(chosen.get("format") or Format.DEALT), abilities)
    return Table(setup, setup.format.value, "The cards are a GM's own." if card_set.owner_id else "")


GAME = HostedGame(
    rules=PICKUP,
    lay_table=lay_table,
    options=options,
    scoring=Scoring(wins=2),
    formats={Format.DEALT.value: "PICKUP, dealt", Format.DRAFTED.value: "PICKUP, drafted"},
    box_score=box_score,
    box_score_template="matches/pickup/box_score.html",
    slow_bots=frozenset(["strong"]),
    art=BoardArt(
        draw=draw,
        control=control,
        stage=Stage,
        folder="matches/pickup",
        pauses=frozenset(["tip_off", "shot", "tie", "game_won"]),
    ),
    about=About(
        blurb="Three cards a side and two dice. Choose your shooter, knock out his defender, and keep shooting until "
        "the court is empty. There is no deck to build, and a best of three takes a few minutes.",
        rules_url="pickup-rules",
        links={"Cards": "pickup-sets"},
        abilities_name="Special Abilities",
    ),
)
