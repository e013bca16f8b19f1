"""Hex Hoops as the engine knows it."""

from rules.engine import Rules, random_bot
from rules.hexhoops.bots.quick import QuickBot
from rules.hexhoops.flow.possession import play_round
from rules.hexhoops.narration import narrate
from rules.hexhoops.result import read_games, read_result
from rules.hexhoops.state import Setup, State
from rules.hexhoops.view import view

HEX_HOOPS = Rules(
    key="hexhoops",
    name="Hex Hoops",
    version=1,
    setup_type=Setup,
    state_type=State,
    start=lambda _setup: State(),
    play_round=play_round,
    is_over=lambda state: state.floor.winner is not None,
    view=view,
    read_result=read_result,
    read_games=read_games,
    narrate=narrate,
    bots={"random": random_bot, "quick": QuickBot},
)
