"""The terms on which a league plays, beyond its decks."""

from collections.abc import Mapping
from dataclasses import replace

from accounts.models import GM
from matches.challenges.terms import Terms
from matches.games import hosted
from matches.games.options import GameOption
from matches.models import League


def other_options(game: str, organiser: GM, present: Mapping[str, str]) -> list[GameOption]:
    """A game's options but its format, which every league has.

    What a league plays with at `present` stays a choice, though it may have been a former organiser's own.
    """

    def with_present(option: GameOption) -> GameOption:
        value = present.get(option.key, option.default)
        label = option.choices_with(value).get(value, "no longer on offer")
        return replace(option, choices={**option.choices, value: label})

    return [with_present(option) for option in hosted(game).options(organiser) if option.key != "format"]


def format_labels(game: str, organiser: GM) -> dict[str, str]:
    """For a page that names the game already. Empty where there is nothing to choose."""
    offered = (option.choices for option in hosted(game).options(organiser) if option.key == "format")
    labels = next(offered, hosted(game).formats)
    return dict(labels) if len(labels) > 1 else {}


def options_of(league: League) -> dict[str, str]:
    """As a game takes them."""
    offered = {option.key for option in hosted(league.game).options(league.organiser)}
    return league.options | ({"format": league.format} if "format" in offered else {})


def terms_of(league: League, kind: str, pace: str = "") -> Terms:
    return Terms(
        kind,
        pace,
        abilities=league.abilities,
        ruleset=league.ruleset,
        format=league.format,
        game=league.game,
        options=options_of(league),
    )


def describe(league: League) -> str:
    """The game, the format, and whatever departs from the usual."""
    game = hosted(league.game)
    parts = [game.rules.name, format_labels(league.game, league.organiser).get(league.format)]
    if league.ruleset and not league.ruleset.standard:
        parts.append(str(league.ruleset))
    for option in other_options(league.game, league.organiser, league.options):
        if (value := league.options.get(option.key, option.default)) != option.default:
            parts.append(f"{option.label}: {option.choices[value]}")
    if game.about.abilities_name and not league.abilities:
        parts.append(f"No {game.about.abilities_name}")
    return " · ".join(filter(None, parts))
