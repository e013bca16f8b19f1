from cards.hexhoops.models import HexHoopsAction, HexHoopsScheme
from cards.models.collection import OwnedCard
from cards.models.imports import AlsoBrought, HeldLine, Import, NameChoice, Replaced, StagedLine
from cards.models.players import Alias, ExternalId, Player, SeasonLine, WholeCareer, WholeSeason
from cards.models.rulesets import EventCard, GMAbility, Ruleset, RulesetEvent, RulesetWinCondition, Tier, WinCondition
from cards.models.search import SearchName, SearchTeams
from cards.models.sets import Card, CardFace, CardSet
from cards.models.teams import Team, TeamName
from cards.pickup.models import PickupCard, PickupSet

__all__ = [
    "Alias",
    "AlsoBrought",
    "Card",
    "CardFace",
    "CardSet",
    "EventCard",
    "ExternalId",
    "GMAbility",
    "HeldLine",
    "HexHoopsAction",
    "HexHoopsScheme",
    "Import",
    "NameChoice",
    "OwnedCard",
    "PickupCard",
    "PickupSet",
    "Player",
    "Replaced",
    "Ruleset",
    "RulesetEvent",
    "RulesetWinCondition",
    "SearchName",
    "SearchTeams",
    "SeasonLine",
    "StagedLine",
    "Team",
    "TeamName",
    "Tier",
    "WholeCareer",
    "WholeSeason",
    "WinCondition",
]
