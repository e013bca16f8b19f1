"""Legends as the engine knows it."""

from rules.engine import Rules, random_bot
from rules.legends import series
from rules.legends.bots.quick import QuickBot
from rules.legends.bots.strong import StrongBot
from rules.legends.narration import narrate
from rules.legends.result import read_games, read_result
from rules.legends.state import Setup, State
from rules.legends.view import view

LEGENDS = Rules(
    key="legends",
    name="Card Court Legends",
    version=1,
    setup_type=Setup,
    state_type=State,
    start=lambda _setup: State(),
    play_round=series.play_round,
    is_over=series.is_over,
    view=view,
    read_result=read_result,
    read_games=read_games,
    narrate=narrate,
    bots={"random": random_bot, "quick": lambda _stream: QuickBot(), "strong": lambda _stream: StrongBot()},
)
