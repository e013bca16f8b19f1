"""PICKUP Basketball, as a hosted game. Nobody brings a deck: both GMs draw from one set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db.models import Q

from accounts.models import GM
from cards.names import name_key
from cards.pickup.models import PickupSet
from decks.plans import Plan
from matches.games import HostedGame, LaidTable
from matches.games.about import About
from matches.games.art import BoardArt
from matches.games.options import GameOption
from matches.games.pickup.controls import control
from matches.games.pickup.stage import Stage
from matches.games.scoring import Scoring
from rules.errors import Refusal
from rules.pickup.game import PICKUP
from rules.pickup.picture import conceal, draw
from rules.pickup.result import box_score
from rules.pickup.state import WINS_NEEDED, Format, Setup, new_setup

TEAMS = {Format.DEALT.value: "Dealt at random", Format.DRAFTED.value: "Drafted from six face-up cards"}


def options(gm: GM | None) -> list[GameOption]:
    """Offers the shared sets and the GM's own. One that another GM has published is chosen from its page, by its id."""
    visible = PickupSet.objects.visible_to(gm).select_related("owner")
    offered = visible.filter(Q(owner=None) | Q(owner=gm))

    def look_up(given: str) -> dict[str, str]:
        by_id = visible.filter(pk=given).first() if given.isascii() and given.isdecimal() and len(given) < 10 else None
        found = by_id or offered.filter(key=name_key(given)).first()
        return _labelled([found] if found else [])

    return [GameOption("format", "Teams", TEAMS), GameOption("cards", "Cards", _labelled(offered), look_up)]


def _labelled(sets: Iterable[PickupSet]) -> dict[str, str]:
    return {str(one.pk): str(one) for one in sets}


def lay_table(_plans: Sequence[Plan], abilities: bool, chosen: Mapping[str, str] | None = None) -> LaidTable:
    chosen = chosen or {}
    card_set = PickupSet.objects.filter(Q(pk=chosen["cards"]) if "cards" in chosen else Q(house=True)).first()
    if card_set is None:
        raise Refusal("That set of cards has been deleted.")
    setup = new_setup(card_set.name, card_set.deck(), Format(chosen.get("format") or Format.DEALT), abilities)
    setup = replace(setup, set_id=card_set.pk, set_was_public=card_set.published or not card_set.owner_id)
    if card_set.owner_id:
        return LaidTable(setup, setup.format.value, "The cards are a GM's own.", own_cards=True)
    return LaidTable(setup, setup.format.value, "" if abilities else "It is the practice game.")


def shows_cards_to(setup: Setup, gm: GM | None) -> bool:
    """Both then and now: a set may have been replaced before it was published, or been withdrawn since."""
    card_set = PickupSet.objects.visible_to(gm).filter(pk=setup.set_id or 0).first()
    return card_set is not None and (setup.set_was_public or card_set.owner == gm)


GAME = HostedGame(
    rules=PICKUP,
    lay_table=lay_table,
    options=options,
    shows_cards_to=shows_cards_to,
    scoring=Scoring(wins=WINS_NEEDED),
    formats={Format.DEALT.value: "PICKUP, dealt", Format.DRAFTED.value: "PICKUP, drafted"},
    box_score=box_score,
    box_score_template="matches/pickup/box_score.html",
    slow_bots=frozenset(["strong"]),
    art=BoardArt(
        draw=draw,
        control=control,
        stage=Stage,
        conceal=conceal,
        folder="matches/pickup",
        pauses=frozenset(["tip_off", "shot", "tie", "game_won"]),
    ),
    about=About(
        blurb="Three cards a side and two dice. Choose your shooter, knock out his defender, and keep shooting until "
        "the court is empty. There is no deck to build, and a best of three takes a few minutes.",
        rules_url="pickup-rules",
        links={"Cards": "pickup-sets", "Import your own": "pickup-import"},
        abilities_name="Special Abilities",
    ),
)
