from rules.figures import figure
from rules.legends.abilities import ABILITIES
from rules.legends.player_events import PLAYER_EVENTS
from rules.legends.ruleset import Ruleset, Tier
from rules.legends.team_events import TEAM_EVENTS
from rules.legends.win_conditions import WIN_CONDITIONS

STANDARD = Ruleset(
    name="Standard",
    tiers=(Tier("A", figure(30), 1), Tier("B", figure(20), 5), Tier("C", figure(10), 8), Tier("D", 0, None)),
    win_conditions=WIN_CONDITIONS,
    team_events={key: event.copies for key, event in TEAM_EVENTS.items()},
    player_events={key: event.copies for key, event in PLAYER_EVENTS.items()},
    abilities=ABILITIES,
)
