"""Step 3 of a Game: Team Events, then Player Events; and the Timeouts that can cancel either."""

from rules.engine import SEATS
from rules.legends.abilities import ADVANCE_SCOUT, ANALYST, TACTICIAN
from rules.legends.formats import Format
from rules.legends.player_events import PLAYER_EVENTS, PlayerEvent, targets
from rules.legends.prompts import PlaceEvents, Swap
from rules.legends.ruleset import PLAYER_EVENTS_DRAWN
from rules.legends.table import Table
from rules.legends.team_events import TEAM_EVENTS, TRADE_REQUEST, TeamEvent
from rules.prompts import Choose, Flow, ask


def draw_team_events(table: Table) -> Flow[None]:
    for seat in table.visitor_first:
        event = turn_team_event(table, seat)
        if why := event.blocked(table, seat):
            table.announce("team_event_discarded", seat=seat, key=event.key, event=event.name, why=why)
        elif not (yield from team_event_is_cancelled(table, seat, event)):
            yield from event.resolve(table, seat)
    home = table.state.home
    if table.teams[home].can_use(TACTICIAN):
        pair = yield from ask(Swap("tactician", home, home, table.teams[home].lineup.copy()))
        if pair:
            table.use_ability(home, TACTICIAN)
            table.swap(home, pair)


def turn_team_event(table: Table, seat: int) -> TeamEvent:
    while True:
        event = TEAM_EVENTS[table.state.team_events.pop()]
        table.announce("team_event", seat=seat, key=event.key, event=event.name)
        if event is not TRADE_REQUEST or table.setup.format is not Format.TEAM:
            return event
        table.announce(
            "team_event_discarded", seat=seat, key=event.key, event=event.name, why="Team Mode has no Market"
        )


def team_event_is_cancelled(table: Table, drawer: int, event: TeamEvent) -> Flow[bool]:
    for seat in table.visitor_first:
        if not table.teams[seat].timeouts:
            continue
        if (yield from ask(Choose("cancel_team_event", seat, (False, True), about=(drawer, event.key)))):
            _call_timeout(table, seat, drawer, event)
            return True
    return False


def _call_timeout(table: Table, seat: int, owner: int, event: TeamEvent | PlayerEvent) -> None:
    table.teams[seat].timeouts -= 1
    table.announce("timeout", seat=seat, owner=owner, key=event.key, event=event.name)


def draw_player_events(table: Table) -> Flow[None]:
    for seat in table.visitor_first:
        table.teams[seat].hand = [table.state.player_events.pop() for _ in range(PLAYER_EVENTS_DRAWN)]
        table.whisper(seat, "hand", seat=seat, events=table.teams[seat].hand.copy())
    for seat in table.visitor_first:
        yield from _redraw(table, seat)
    scout = 0 if table.teams[0].has(ADVANCE_SCOUT) else 1 if table.teams[1].has(ADVANCE_SCOUT) else None
    if scout is None:
        yield from _place(table, SEATS)
    else:
        yield from _place(table, (1 - scout,))
        table.use_ability(scout, ADVANCE_SCOUT)
        table.whisper(scout, "scouted", seat=scout, markers=[list(mark) for mark in table.teams[1 - scout].markers])
        yield from _place(table, (scout,))


def _redraw(table: Table, seat: int) -> Flow[None]:
    team = table.teams[seat]
    while team.can_use(ANALYST):
        place = yield from ask(Choose("analyst", seat, [None, *range(len(team.hand))]))
        if place is None:
            return
        team.hand[place] = table.state.player_events.pop()
        table.use_ability(seat, ANALYST)
        table.whisper(seat, "hand", seat=seat, events=team.hand.copy())


def _place(table: Table, seats: tuple[int, ...]) -> Flow[None]:
    def prompt(seat: int) -> PlaceEvents:
        hand, starters = table.teams[seat].hand, table.starters(seat)
        spots = [targets(PLAYER_EVENTS[key], table.stats, starters) for key in hand]
        return PlaceEvents("place_events", seat, hand.copy(), spots)

    # A GM with nothing to place is asked all the same: not asking would tell the other what was drawn.
    answers = yield tuple(map(prompt, seats))
    for seat, spots in zip(seats, answers, strict=True):
        team = table.teams[seat]
        team.markers = sorted([marker for marker in zip(spots, team.hand, strict=True) if marker[0] is not None])
        team.hand = []
        table.whisper(seat, "placed", seat=seat, markers=[*map(list, team.markers)])
        table.announce("markers", seat=seat, spots=[spot for spot, _ in team.markers])


def reveal(table: Table, spot: int) -> Flow[tuple[list[PlayerEvent], list[PlayerEvent]]]:
    """Turns over the markers at one spot, offers Timeouts, and returns each seat's events that stand."""
    shown = []
    for seat, team in enumerate(table.teams):
        for marker in tuple(team.markers):
            if marker[0] == spot:
                team.markers.remove(marker)
                shown.append((seat, marker[1]))
    standing: tuple[list[PlayerEvent], list[PlayerEvent]] = ([], [])
    if not shown:
        return standing
    table.announce("revealed", spot=spot, events=[*map(list, shown)])
    for seat in table.visitor_first:
        while shown and table.teams[seat].timeouts:
            options = [None, *range(len(shown))]
            place = yield from ask(Choose("cancel_player_event", seat, options, about=(spot, shown.copy())))
            if place is None:
                break
            owner, key = shown.pop(place)
            _call_timeout(table, seat, owner, PLAYER_EVENTS[key])
    for owner, key in shown:
        standing[owner].append(PLAYER_EVENTS[key])
    return standing
