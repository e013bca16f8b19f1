from dataclasses import dataclass

from rules.legends.cards import Stat


@dataclass(frozen=True, slots=True)
class WinCondition:
    key: str
    name: str
    stats: tuple[Stat, ...]  # from PG to C
    copies: int


PTS, AST, REB, STL, BLK = Stat.POINTS, Stat.ASSISTS, Stat.REBOUNDS, Stat.STEALS, Stat.BLOCKS

WIN_CONDITIONS = (
    WinCondition("lights_out_offense", "Lights Out Offense", (AST, PTS, PTS, REB, PTS), 3),
    WinCondition("defensive_stand", "Defensive Stand", (STL, STL, PTS, BLK, REB), 3),
    WinCondition("team_first", "Team First", (AST, AST, PTS, REB, AST), 3),
    WinCondition("run_and_gun", "Run and Gun", (PTS, PTS, STL, PTS, AST), 3),
    WinCondition("paint_domination", "Paint Domination", (AST, STL, REB, PTS, PTS), 2),
    WinCondition("fast_break", "Fast Break", (STL, STL, AST, PTS, REB), 2),
    WinCondition("iso_game", "Iso Game", (PTS, PTS, PTS, AST, BLK), 2),
    WinCondition("board_battle", "Board Battle", (PTS, REB, REB, REB, REB), 2),
    WinCondition("total_lockdown", "Total Lockdown", (STL, BLK, BLK, STL, BLK), 2),
    WinCondition("triple_double_threat", "Triple Double Threat", (AST, PTS, AST, PTS, AST), 2),
)
