"""What a game gives the property tests that run over every game."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.chance import Seeded, Stream
from rules.engine import Match, Rules


@dataclass(frozen=True)
class Subject:
    rules: Rules
    setup_for: Callable  # a seed to a setup
    with_other_secrets: (
        Callable  # (state, seat or None, stream) to a state that differs in all that the seat cannot see
    )
    series: int  # how many each test plays
    most_decisions: int = 20_000

    def random_play(self, seed):
        """Yields the match before each decision, and at its end. Of two seats that are asked, either may go first."""
        match, stream = Match(self.rules, self.setup_for(seed), Seeded(seed)), Stream(f"answers/{seed}")
        while match.pending:
            assert len(match.decisions) < self.most_decisions, f"Series {seed} does not end."
            yield match
            prompt = stream.choice(list(match.pending.values()))
            match.decide(prompt.seat, prompt.random_answer(stream))
        yield match

    def played(self, seed):
        *_, match = self.random_play(seed)
        return match
