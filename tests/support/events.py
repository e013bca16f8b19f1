from rules.engine import Sight


def visible_to(events, seat):
    return [*filter(Sight.of(seat).allows, events)]
