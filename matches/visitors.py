"""What a visitor keeps on signing up or signing in."""

from accounts.models import GM
from matches.models import Challenge, Series


def take_over_from_visitor(visitor: GM, member: GM) -> None:
    """A visitor's Series are exhibitions, so no record changes."""
    # The Series before their seats, as a move locks them. All of a visitor's Series are private to them.
    Series.objects.filter(private_to=visitor).update(private_to=member)
    visitor.seats.update(gm=member)
    Challenge.objects.filter(challenger=visitor).update(challenger=member)
