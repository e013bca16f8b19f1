"""When two accounts may be of one Series."""

from datetime import timedelta

SLACK = timedelta(days=1)  # a Series can run past midnight, or be misremembered


def may_repeat(*, same_score: bool, same_day: bool, by_another: bool, unanswered: bool) -> bool:
    """Of a result between the same GMs, within `SLACK`. `unanswered`: the GM who logs has not agreed to it."""
    return (same_score and (same_day or by_another)) or (same_day and unanswered)
