"""Whether anybody has used a site, or it holds only what comes with Card Court."""

from django.db import DatabaseError

from cardcourt.backup.databases import Database, ask

# Whatever people make starts with one of these: an account, a visitor or guest, or what a command recorded.
# In SQL, since the site may be of any release.
SIGNS_OF_USE = {
    "accounts": ("accounts_user", "1 = 1"),
    "GMs": ("accounts_gm", "kind <> 'house'"),
    "Series": ("matches_series", "1 = 1"),
    "imports": ("cards_import", "id > 1"),  # the first brought the starter sets
    "PICKUP sets": ("cards_pickupset", "NOT house"),
}


def signs_of_use(live: Database) -> list[str]:
    try:
        present = live.tables()
        counts = {
            what: ask(f"SELECT COUNT(*) FROM {table} WHERE {condition}")[0][0]
            for what, (table, condition) in SIGNS_OF_USE.items()
            if table in present
        }
    except DatabaseError:
        return ["a database that cannot be read"]
    return [f"{what}: {count:,}" for what, count in counts.items() if count]
