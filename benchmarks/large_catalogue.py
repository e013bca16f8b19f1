"""Grows a site's catalogue and decks to a given size. Import it only once Django is set up."""

import random
from itertools import count

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import GM
from cards import catalogue
from cards.models import Card, CardFace, CardSet, SeasonLine
from cards.names import name_key
from cards.rulesets.store import standard_ruleset
from cards.seasons import season_name
from decks.legality import recheck
from decks.models import Deck, Slot

YEARS = range(1975, 2026)
SET_SIZE = 300
DECKS_A_GM = 10


@transaction.atomic
def grow_cards(total: int) -> None:
    """Sets of each season's real players, a season at a time, and then round again under another brand.

    One set in twenty is private, which every search has to leave out.
    """
    collector, _ = GM.objects.get_or_create(name="Collector", slug="collector")
    for number in count(CardSet.objects.filter(name__contains="Brand").count()):
        if Card.objects.count() >= total:
            return
        lap, year = number // len(YEARS), YEARS[number % len(YEARS)]
        name = f"{season_name(year)} Brand {lap + 1}"
        owner = collector if number % 20 == 19 else None
        card_set = CardSet.objects.create(name=name, key=name_key(name), year=year, complete=True, owner=owner)
        if lap:
            _reprint(CardSet.objects.get(name=f"{season_name(year)} Brand 1"), card_set)
            continue
        lines = SeasonLine.objects.filter(year=year, league="NBA").select_related("player").order_by("-games", "id")
        Card.objects.bulk_create(
            Card(set=card_set, number=str(place), name=line.player.name, player=line.player)
            for place, line in enumerate(lines[:SET_SIZE], 1)
        )
        catalogue.refresh([card_set])


def _reprint(first: CardSet, reprint: CardSet) -> None:
    """Copies the rows, which is far quicker than working out the same faces again."""
    shift = Card.objects.latest("pk").pk + 1 - first.cards.earliest("pk").pk

    def copy(model: type[Model], key: str) -> None:
        columns = [f'"{field.column}"' for field in model._meta.fields]
        changed = {f'"{key}"': f"{key} + {shift}", '"set_id"': str(reprint.pk)}
        values, table = ", ".join(changed.get(column, column) for column in columns), model._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {table} WHERE set_id = {first.pk}"
            )

    copy(Card, "id")
    copy(CardFace, "card_id")


@transaction.atomic
def grow_decks(total: int) -> None:
    """Twenty random cards of a random set, in Set and Tier Mode by turns. Two decks in three are public."""
    chance, ruleset, cards = random.Random(total), standard_ruleset(), {}
    for pk, set_id in CardFace.objects.filter(unplayable="", tier_bar="").values_list("pk", "set"):
        cards.setdefault(set_id, []).append(pk)
    sets, numbers = list(cards), range(Deck.objects.count(), total)
    gms = GM.objects.bulk_create(GM(name=f"GM {number}", slug=f"gm-{number}") for number in numbers[::DECKS_A_GM])
    decks = Deck.objects.bulk_create(
        Deck(
            owner=gms[place // DECKS_A_GM],
            name=f"Deck {number}",
            format="tier" if number % 2 else "set",
            ruleset=ruleset,
            set_id=chance.choice(sets),
            visibility="public" if number % 3 else "private",
        )
        for place, number in enumerate(numbers)
    )
    slots = [(deck.pk, card) for deck in decks for card in chance.sample(cards[deck.set_id], 20)]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {Slot._meta.db_table} (deck_id, card_id) VALUES (%s, %s)", slots)
    recheck(Deck.objects.filter(size=0))
