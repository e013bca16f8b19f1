"""Writes a reference backup: `python -m tests.cardcourt.backup.reference NAME`.

Add one with each release, and never write one again: every later release must restore it.
"""

import sys
from pathlib import Path

from benchmarks.measuring import new_site, open_in_this_process

FOLDER = Path(__file__).with_name("references")
NOTES = 'Jokić 🏀\t"quoted", back\\slash\r\n\\N\u2028end'
UPLOAD = bytes(range(256))


def populate():
    from accounts.gms import gm_of, sign_up
    from cards.models import Import
    from matches.leagues.seasons import start_season
    from tests.support import board, results
    from tests.support.cast import PASSWORD
    from tests.support.catalogue import copy_of_starter

    ann, ben = (gm_of(sign_up(username=name, password=PASSWORD)) for name in ("Ann", "Ben"))
    deck = copy_of_starter(ann)
    deck.notes = NOTES
    deck.save()
    copy_of_starter(ann).delete()
    board.play(board.agreed(ann, ben))
    board.play(board.agreed(ann, ben, seed=2), until=board.in_game(2))
    results.settle(start_season(gm=ann, league=results.league_of(ann, ben, "Cy")), "Ben 3-1 Cy")
    Import.objects.create(by=ann, filename="mine.xlsx", content=UPLOAD, status=Import.Status.PREVIEW)


if __name__ == "__main__":
    with new_site() as site:
        open_in_this_process(site)
        from cardcourt.backup.saving import back_up

        populate()
        (site.home / "secret-key").write_text("the-key-of-a-reference-backup")
        back_up(path=FOLDER / f"{sys.argv[1]}.backup")
