"""From counts to figures with their 95% confidence intervals."""

from dataclasses import dataclass
from math import sqrt

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Estimate:
    """A share, or a difference of shares, with its 95% confidence interval."""

    value: float
    low: float
    high: float
    trials: int


def share(hits: int, trials: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 and for few trials."""
    value, pull = hits / trials, _Z_95 * _Z_95 / trials
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    return _rounded(value, middle - reach, middle + reach, trials)


def share_if_tried(hits: int, trials: int) -> Estimate | None:
    return share(hits, trials) if trials else None


def edge(won_both: int, lost_both: int, seeds: int) -> Estimate:
    """How far above one half a deck's win rate is, when each seed is played from both seats."""
    lead = (won_both - lost_both) / seeds
    reach = _Z_95 * sqrt(max(won_both + lost_both - lead * lead * seeds, 1)) / seeds
    return _rounded(lead / 2, (lead - reach) / 2, (lead + reach) / 2, 2 * seeds)


def above(estimate: Estimate, baseline: float) -> Estimate:
    return _rounded(estimate.value - baseline, estimate.low - baseline, estimate.high - baseline, estimate.trials)


def _rounded(value: float, low: float, high: float, trials: int) -> Estimate:
    return Estimate(round(value, 4), round(low, 4), round(high, 4), trials)
