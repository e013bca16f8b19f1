"""PICKUP as the engine knows it."""

from rules.engine import Rules, random_bot
from rules.pickup.bots.quick import QuickBot
from rules.pickup.bots.strong import StrongBot
from rules.pickup.narration import narrate
from rules.pickup.result import read_games, read_result
from rules.pickup.series import play_round
from rules.pickup.state import Setup, State, is_over, start
from rules.pickup.view import view

PICKUP = Rules(
    key="pickup",
    name="PICKUP Basketball",
    version=1,
    setup_type=Setup,
    state_type=State,
    start=start,
    play_round=play_round,
    is_over=is_over,
    view=view,
    read_result=read_result,
    read_games=read_games,
    narrate=narrate,
    bots={"random": random_bot, "quick": QuickBot, "strong": StrongBot},
)
