"""The records' pages on a site with 100,000 Series, as one client's wait: `scripts/benchmark records [SERIES]`.

Half the Series are copies of real simulations, with their Games and Matchups, and half are bare logged scores.
"""

import sys
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from benchmarks.measuring import new_site, open_in_this_process, seconds, summary

GMS, SIMULATIONS, RUNS, DAYS = 1000, 100, 60, 1500
BIGGEST_RIVALRY = 0.01  # of all Series


def insert(model: Any, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Without the ORM, which would take minutes over a million Matchups. Other columns take their defaults."""
    from django.db import connection

    blank = model()
    rest = [field for field in model._meta.concrete_fields if field.column not in columns and not field.primary_key]
    defaults = [field.get_db_prep_save(field.pre_save(blank, True), connection) for field in rest]
    names = [connection.ops.quote_name(name) for name in (*columns, *(field.column for field in rest))]
    statement = f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(*row, *defaults) for row in rows])


def fill(size: int) -> list[tuple[str, str]]:
    """Returns each Series' two GMs. A GM's share of the Series falls with their number."""
    from django.db import transaction

    from accounts.models import GM, User
    from matches.games import hosted
    from matches.models import Game, Matchup, Seat, Series
    from rules.engine import simulate

    chance, game = Random(1), hosted("legends")
    plans = game.starter_decks()
    setup = game.lay_table(plans, True).setup
    results = [simulate(game.rules, setup, seed, ["quick"] * 2).result() for seed in range(SIMULATIONS)]
    users = User.objects.bulk_create(User(username=f"gm{number}") for number in range(GMS))
    gms = GM.objects.bulk_create(GM(user=user, name=user.username, slug=user.username) for user in users)
    weights = list(accumulate(1 / (number + 10) for number in range(GMS)))
    met, series, seats, games, matchups = [], [], [], [], []
    for pk in range(1, size + 1):
        pair = chance.sample(gms[:2], 2)
        if chance.random() > BIGGEST_RIVALRY:
            while (pair := chance.choices(gms, cum_weights=weights, k=2))[0] == pair[1]:
                pass
        met.append((pair[0].slug, pair[1].slug))
        result, kind = chance.choice(results), ("logged", "simulated")[pk % 2]
        day = date.today() - timedelta(days=DAYS - DAYS * pk // size)
        series.append((pk, "legends", "tier", kind, "finished", result.winner, day.isoformat()))
        seats += [(pk, at, pair[at].pk, plans[at].stored.pk, plans[at].name, result.score[at]) for at in (0, 1)]
        for number, one in enumerate(result.games if kind == "simulated" else (), 1):
            games.append((len(games) + 1, pk, number, one.winner, *one.points, one.home, one.overtime, one.theme))
            matchups += [(len(games), it.position, it.stat, *it.cards, *it.players, *it.points) for it in one.matchups]
    with transaction.atomic():
        insert(Series, ["id", "game", "format", "kind", "status", "winner", "played_on"], series)
        insert(Seat, ["series_id", "number", "gm_id", "deck_id", "deck_name", "wins"], seats)
        insert(
            Game, ["id", "series_id", "number", "winner", "points_0", "points_1", "home", "overtime", "theme"], games
        )
        paired = [f"{name}_{seat}" for name in ("card", "player", "points") for seat in (0, 1)]
        insert(Matchup, ["game_id", "position", "stat", *paired], matchups)
    print(f"{size:,} Series among {GMS:,} GMs, with {len(games):,} Games and {len(matchups):,} Matchups")
    return met


def main(size: int) -> None:
    with new_site() as site:
        open_in_this_process(site)
        from matches.models import Matchup, Outcome, Seat
        from matches.records.keeping import rebuild_records

        met = fill(size)
        print(f"Rebuilding every record and rating: {seconds(rebuild_records):.0f} s")
        sample = Random(2).sample(met, RUNS)
        rivals, busiest = sum({*pair} == {"gm0", "gm1"} for pair in met), sum("gm0" in pair for pair in met)
        deck, card = Seat.objects.earliest("pk").deck_id, Matchup.objects.earliest("pk").card_0
        pages = {
            "A rivalry, drawn by Series": [f"/gms/{one}/vs/{other}/" for one, other in sample],
            f"The biggest rivalry ({rivals:,} Series)": ["/gms/gm0/vs/gm1/"] * RUNS,
            "A GM's page, drawn by Series": [f"/gms/{one}/" for one, _ in sample],
            f"The busiest GM's page ({busiest:,} Series)": ["/gms/gm0/"] * RUNS,
            "The leaderboard": [f"/leaderboard/?page={1 + run % 10}" for run in range(RUNS)],
            "The history": ["/history/"] * RUNS,
            "The record book": [f"/records/?kind={('', 'logged', 'simulated')[run % 3]}" for run in range(RUNS)],
            f"A deck's record ({Outcome.objects.filter(deck=deck).count():,} Series)": [f"/records/decks/{deck}/panel/"]
            * RUNS,
            "A card's record, from that deck": [f"/records/cards/{card}/panel/"] * RUNS,
        }
        with site.serving():
            api = site.sign_up("ann")
            for title, paths in pages.items():
                api.get(paths[0])
                print(f"{title}: {summary([seconds(partial(api.get, path)) for path in paths])}")
            log = partial(api.post, "results/", opponent="Ben", score=[3, 1], another=True)
            print(f"Logging a result: {summary([seconds(log) for _ in range(20)])}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
