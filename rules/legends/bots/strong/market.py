"""Choices that shape the team for the Games to come."""

from rules.legends.bots.sizing_up import better_ability
from rules.legends.bots.strong.reading import Advice, Reading
from rules.legends.prompts import Trade
from rules.prompts import Choose


def ability(prompt: Choose, reading: Reading) -> Advice:
    kept = better_ability(prompt.options)
    name = next(card.name for card in reading.view.ruleset.abilities if card.key == kept)
    return Advice(kept, f"Of the two, {name} wins slightly more Series under the standard rules.")


def star(prompt: Choose, reading: Reading) -> Advice:
    best = max(prompt.options, key=reading.forecast.strength)
    return Advice(best, f"The star is always on the team, and {reading.name(best)} wins the most matchups.")


def free_agency(prompt: Trade, reading: Reading) -> Advice:
    forecast, team = reading.forecast, reading.own

    def value(trade: list[int] | None) -> float:
        signed, traded = trade or (-1, -1)
        roster, lineup = ([signed if one == traded else one for one in group] for group in (team.roster, team.lineup))
        eligible = [player for player in roster if player != reading.out_next_game]
        return forecast.next_game(eligible, lineup) + (reading.games_left - 1) * forecast.depth(roster)

    best = max([None, *([signed, traded] for signed in prompt.free_agents for traded in prompt.starters)], key=value)
    if best is None:
        return Advice(None, "No Free Agent here would do more than the starter whom he replaced.")
    signed, traded = map(reading.name, best)
    when = "the last Game" if reading.games_left == 1 else "the Games to come"
    return Advice(best, f"{signed} should win more than {traded} in {when}, allowing for rotation.")


def sit(prompt: Choose, reading: Reading) -> Advice:
    def value(player: int) -> float:
        return reading.forecast.next_game([one for one in reading.eligible if one != player], reading.own.lineup)

    best = max(prompt.options, key=value)
    return Advice(best, f"Your best lineup for the next Game loses least without {reading.name(best)}.")
