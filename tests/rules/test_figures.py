from decimal import Decimal

import pytest

from rules.figures import figure, ratio, show


@pytest.mark.parametrize(
    ("total", "games", "places", "average"),
    [(1978, 66, 1, "30.0"), (1, 4, 1, "0.3"), (9, 20, 1, "0.5"), (576, 726, 3, "0.793"), (0, 82, 1, "0.0")],
)
def test_ruling_2_an_average_is_rounded_half_up(total, games, places, average):
    assert ratio(total, games, places) == Decimal(average)


@pytest.mark.parametrize(("value", "text"), [("6.57", "6.57"), (8542, "8,542.0"), ("-0.6", "-0.6")])
def test_a_figure_is_shown_with_every_decimal_that_it_has(value, text):
    assert show(figure(value)) == text
