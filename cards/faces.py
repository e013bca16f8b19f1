"""The one function that says what a card plays with (rulings 1 to 4, 6, 8 and 9)."""

from cards.careers import Career
from cards.models import Card, CardFace
from cards.models.base import AVERAGES, CAREER, LINE_FIELDS, TOTALS, Line
from cards.names import name_key, number_order
from cards.seasons import season_name
from cards.teams import TeamDirectory
from rules.figures import figure
from rules.legends.cards import PlayerCard, Stat


def resolve(card: Card, career: Career, teams: TeamDirectory) -> CardFace:
    names = [card.name, card.player.name] if card.player else [card.name]
    face = CardFace(
        card_id=card.pk,
        set_id=card.set_id,
        year=card.set.year,
        search_key=" ".join(dict.fromkeys(map(name_key, names))),
        order=number_order(card.number) or name_key(card.name)[:80],
        rookie=card.rookie or (card.player_id is not None and career.nothing_before(card.set.year)),
        own_figures=any(getattr(card, field) is not None for field in AVERAGES.values()),
    )
    _resolve_back(face, card, career)
    _resolve_career_totals(face, card, career)
    _resolve_tier(face, card, career)
    _resolve_teams(face, card, career, teams)
    return face


def _resolve_back(face: CardFace, card: Card, career: Career) -> None:
    year = card.set.year if card.set.season_set else career.last_season_before(card.set.year)
    line: Line | None
    if face.own_figures:
        line, face.back_year = card, card.back_year
    elif line := career.lines.get(year):
        face.back_year = year
    for field in LINE_FIELDS:
        setattr(face, field, getattr(line, field, None))

    if card.player_id is None:
        face.unplayable = "The name is not linked to a player. Review the name, or import a season of his."
    elif line is None and face.rookie:
        face.unplayable = "It is a rookie card, with no season on its back. Give it figures of its own."
    elif line is None:
        back = season_name(year, card.set.league)
        face.unplayable = f"Its back, {back}, is not on record. Import that season, or give it figures."
    elif missing := [field.upper() for field in AVERAGES.values() if getattr(face, field) is None]:
        face.unplayable = f"It has no {' or '.join(missing)}, and a card needs all five stats."


def _resolve_career_totals(face: CardFace, card: Card, career: Career) -> None:
    year = face.back_year
    if year is None and face.own_figures:
        year = career.last_season_before(card.set.year)
    lines = [] if year is None else career.lines_up_to(year)
    for stat, field in CAREER.items():
        totals = [getattr(line, TOTALS[stat]) for line in lines]
        summed = sum(totals) if totals and None not in totals else None
        printed = getattr(card, field)
        setattr(face, field, summed if printed is None else printed)


def _resolve_tier(face: CardFace, card: Card, career: Career) -> None:
    line = career.lines.get(card.set.year)
    face.tier_ppg = line.ppg if line and card.tier_ppg is None else card.tier_ppg
    if face.rookie:
        face.tier_bar = "It is a rookie card."
    elif face.tier_ppg is None and card.player_id is not None and career.missed(card.set.year):
        face.tier_bar = f"He did not play in {card.set.season}."
    elif face.tier_ppg is None and face.ppg is not None:
        face.tier_ppg, face.provisional = face.ppg, True


def _resolve_teams(face: CardFace, card: Card, career: Career, teams: TeamDirectory) -> None:
    line = career.lines.get(card.set.year)
    keys = [card.team.team_id] if card.team else line.teams.split() if line else []
    face.teams = f" {' '.join(keys)} " if keys else ""
    face.team = card.team or (teams.in_season(keys[0], card.set.year) if len(keys) == 1 else None)


def player_card(card: Card) -> PlayerCard:
    """The card as a Series keeps it."""

    def figures(fields: dict[Stat, str]) -> dict[Stat, int]:
        values = {stat: getattr(card.face, field) for stat, field in fields.items()}
        return {stat: figure(value) for stat, value in values.items() if value is not None}

    back = figures(AVERAGES | {Stat.FREE_THROWS: "ft_pct"})
    team = card.face.team.name if card.face.team else ""
    return PlayerCard(card.pk, card.name, back, figures(CAREER), card.number, card.set.name, team)
