"""How a game is scored: what a logged result is checked against, and what its records are called."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scoring:
    wins: int = 1  # the Games that take a Series. Where one does, the score that people write is its points
    most_points: int = 999  # for one GM in one Game
    least_winning_points: int = 0
    overtime: bool = False  # whether a Game may end level, and be settled apart from its points
    home_court: bool = False
    points_name: str = "Points"
    theme_name: str = ""  # what sets one Game apart, such as a Win Condition
    themes: tuple[str, ...] = ()

    @property
    def most_games(self) -> int:
        return 2 * self.wins - 1

    @property
    def scores(self) -> list[tuple[int, int]]:
        """Every possible score, from the first GM's best to their worst."""
        won = [(self.wins, lost) for lost in range(self.wins)]
        return won + [(lost, wins) for wins, lost in reversed(won)]
