"""Adding one typed-in card to a set of a GM's own."""

from collections.abc import Mapping
from decimal import Decimal

from django.db import transaction

from accounts.models import GM
from cards import catalogue
from cards.models import Card, CardSet
from cards.names import name_key
from cards.seasons import parse_set_name
from cards.sheets.linking import People
from cards.sheets.rows import Person
from cards.teams import TeamDirectory
from rules.errors import Refusal


@transaction.atomic
def add_card(
    *,
    gm: GM,
    set_name: str,
    name: str,
    number: str = "",
    team: str = "",
    rookie: bool = False,
    figures: Mapping[str, Decimal | int | None] | None = None,
) -> Card:
    """Makes the GM's set of that name if it is missing. A card that is there already is returned."""
    year, set_name = parse_set_name(set_name)
    name, number = " ".join(name.split()), number.strip("# ")
    if not name_key(name) or len(name) > 100 or len(number) > 20 or len(set_name) > 120:
        raise Refusal("A card needs a name of up to 100 characters. Its number may have 20, and its set's name 120.")
    printed = TeamDirectory().find(team, year)
    if team and printed is None:
        raise Refusal(f"No team is known as “{team}”.")
    card_set, _ = CardSet.objects.get_or_create(
        key=name_key(set_name), owner=gm, defaults={"name": set_name, "year": year}
    )
    people = People(gm.pk, None)  # type: ignore[arg-type]
    player = people.for_card(Person(name), year, printed.team_id if printed else "", may_create=True)
    people.save()
    card = card_set.cards.filter(number=number, player=player).first()
    if card is None:
        if number and (holder := card_set.cards.filter(number=number).first()):
            raise Refusal(f"#{number} of {card_set} is {holder.name}.")
        given = {"number": number, "name": name, "player": player, "team": printed, "rookie": rookie}
        card = card_set.cards.create(**given, **(figures or {}))
        catalogue.refresh([card_set])
    return Card.objects.with_faces().get(pk=card.pk)
