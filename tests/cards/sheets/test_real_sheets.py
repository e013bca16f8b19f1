"""The 21 real sheets and six real checklists, against every real season."""

import re
import unicodedata
from collections import defaultdict
from decimal import Decimal

import pytest

from cards.models import Card, CardSet, ExternalId, Player, SeasonLine, WholeSeason
from cards.sheets.linking.lines import link_lines
from cards.sheets.linking.people import People
from cards.sheets.meaning.numbers import number_or_none
from cards.sheets.options import Options
from cards.sheets.reader import read_table
from cards.sheets.storing.planning import read_for
from rules.errors import Refusal
from tests.support.catalogue import import_real
from tests.support.data import CHECKLISTS, real_data
from tests.support.sheets import dry_run

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("real_catalogue")]

# What each file must be told, its number of lines, and a spot value: who, when, games, and PPG.
SHEETS = {
    "bbref-old-nameid-totals.csv": ("2018-19", 530, "Nikola Jokić, 2018-19, 80, 20.1"),
    "bbref-2014-repeated-headers.csv": ("2013-14", 482, "Quincy Acy, 2013-14, 63, 2.7"),
    "bbref-new-2024-per-game.csv": ("2023-24", 572, "Nikola Jokić, 2023-24, 79, 26.4"),
    "bbref-new-2025-totals-padded.csv": ("2024-25", 569, "Shai Gilgeous-Alexander, 2024-25, 76, 32.7"),
    "bbref-1980-hof-asterisk-bom.csv": ("1979-80", 287, "Larry Bird, 1979-80, 82, 21.3"),
    "bbref-2004-totals.csv": ("2003-04", 442, "Tracy McGrady, 2003-04, 67, 28.0"),
    "bbref-player-klay-dnp-career.csv": ("Klay Thompson", 9, "Klay Thompson, 2014-15, 77, 21.7"),
    "bbref-player-mcgrady-traded.csv": ("Tracy McGrady", 15, "Tracy McGrady, 2009-10, 30, 8.2"),
    "bbref-team-page-blank-name-header.csv": ("2020-21", 22, "Nikola Jokić, 2020-21, 67, 26.4"),
    "bbref-html-2024-totals.xls": ("2023-24", 140, "Daniel Gafford, 2023-24, 74, 11.0"),
    "kaggle-2022-semicolon-damaged.csv": ("2021-22", 605, "Nikola Jokić, 2021-22, 74, 27.1"),
    "kaggle-2024-comma-8bit.csv": ("2023-24", 572, "Nikola Jokić, 2023-24, 79, 26.4"),
    "kaggle-seasons-stats-1981-2017.csv": ("", 15_257, "Larry Bird, 1980-81, 82, 21.2"),
    "nbaapi-2026-totals.csv": ("2025-26", 582, "Luka Dončić, 2025-26, 64, 33.5"),
    "nbacom-2023-pasted-pct100.csv": ("2022-23", 539, "Joel Embiid, 2022-23, 66, 33.1"),
    "nbacom-leaders-multi-season.xlsx": ("", 5148, "Kevin Durant, 2012-13, 81, 28.1"),
    "databasebasketball-cr-endings.csv": ("", 18_638, "Tracy McGrady, 2003-04, 67, 28.0"),
}
# These two were saved in mid-season.
UNFINISHED = {"bbref-player-klay-dnp-career.csv": 1, "bbref-team-page-blank-name-header.csv": 22}
FIELDS = ("games", "ppg", "apg", "rpg", "spg", "bpg", "ft_pct")


def read(name, told=""):
    options = Options(season=told) if told[:1].isdecimal() else Options(player=told)
    return read_for(None, real_data(f"sheets/{name}").read_bytes(), name, options)


@pytest.fixture(scope="module")
def truth(real_catalogue, django_db_blocker):
    with django_db_blocker.unblock():
        return {row[:3]: row[3:] for row in SeasonLine.objects.values_list("player", "year", "league", *FIELDS)}


def agree(ours, theirs):
    """Sources differ by a rebound or so, and some round a half down."""
    margins = (0, *[Decimal("0.1")] * 5, Decimal("0.002"))
    pairs = zip(ours, theirs, margins, strict=False)
    return all(None in (one, other) or abs(one - other) <= margin for one, other, margin in pairs)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_gives_its_spot_value_and_its_lines_agree_with_those_of_the_people_they_link_to(name, truth):
    told, count, spot = SHEETS[name]
    sheet = read(name, told)
    assert (sheet.question, sheet.problems, len(sheet.lines)) == (None, [], count)
    shown = {"{player}, {season}, {games}, {ppg}".format_map(line.as_json()) for line in sheet.lines}
    assert spot in shown

    links = link_lines(sheet.lines, People(None), sheet.whole_seasons)
    known = [(row, truth.get((who.id, row.year, row.league))) for row, who in links.linked]
    strangers = [row for row, line in known if line is None] + links.doubtful
    differing = [row for row, line in known if line and not agree(row.figures, line)]
    assert len(strangers) <= count // 1000
    assert len(differing) <= UNFINISHED.get(name, count // 50)
    table = read_table(real_data(f"sheets/{name}").read_bytes())
    for row in (row for row in differing if not row.stints):
        printed = row.figures.totals if row.figures.points is not None else row.figures.averages
        assert {row.figures.games, *printed} <= {None, *map(number_or_none, table.loc[row.row])}, "not the file's"


def test_the_wnba_sheet_and_checklist_make_a_set_of_their_own_league():
    lines = import_real("sheets/wnba-2025-two-row-header.csv").lines
    spot = {"player": "A'ja Wilson", "season": "2025", "league": "WNBA", "games": 40, "ppg": 23.4, "ft_pct": 0.855}
    assert spot.items() <= lines[0].as_json().items()
    import_real("sheets/panini-2025-donruss-wnba-checklist.csv", set="2025 Donruss WNBA")
    card_set = CardSet.objects.get(name="2025 Donruss WNBA")
    assert (card_set.league, card_set.cards.count()) == ("WNBA", 100)
    assert card_set.cards.get(name="Rhyne Howard").player.lines.get().league == "WNBA"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("negative-per36-tab-separated.txt", "per 36 minutes"), ("negative-advanced-no-counting-stats.csv", "advanced")],
)
def test_a_sheet_of_other_figures_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        dry_run(real_data(f"sheets/{name}").read_bytes(), season="2023-24")


def test_a_season_that_the_sheet_does_not_give_is_suggested_and_a_wrong_one_is_pointed_out():
    assert read("bbref-2004-totals.csv").reading.suggestion == "2003-04"
    assert "match 2003-04 on record" in read("bbref-2004-totals.csv", "2004-05").notes[0]


def test_with_no_ids_and_no_seasons_on_record_no_two_people_are_merged(truth, stranger):
    """Kaggle's 37 seasons, linked on a site that has none of them. A line's true owner has its games and averages."""
    owners = defaultdict(set)
    for (player, year, _), figures in truth.items():
        owners[year, *figures[:6]].add(player)
    sheet = read("kaggle-seasons-stats-1981-2017.csv")
    Player.objects.update(owner=stranger.gm)
    WholeSeason.objects.all().delete()
    links = link_lines(sheet.lines, People(None), sheet.whole_seasons)
    careers = defaultdict(set)
    for row, who in links.linked:
        if len(found := owners[row.year, *row.figures[:6]]) == 1:
            careers[who] |= found
    assert [who.name for who, people in careers.items() if len(people) > 1] == []
    assert len(links.doubtful) <= 15


# Model-labelled: the cards that show no NBA player, and whom each card means where two men share its name.
NEVER_PLAYED = (
    "Checklist, Mario Austin, Rick Rickert, Tommy Smith, Malick Badiane, Sofoklis Schortsanitis, Trent Plaisted, "
    "Billy Preston, Juan Nunez, Nikola Durisic, Thomas Sorber"
)
NOT_AS_PRINTED = {
    "Eric Floyd": "floydsl01",
    "Lafayette Lever": "leverfa01",
    "Akeem Olajuwon": "olajuha01",
    "Mel Turpin": "turpime01",
    "Ron Artest": "artesro01",
    "Nene Hilario": "hilarne01",
    "Maurice Williams": "willima01",
    "Aleksandar Pavlovic": "pavloal01",
    "Louis Williams": "willilo02",
    "Micheal Ray Richardson": "richami01",
    "Vincent Edwards": "edwarvi01",
    "Enes Kanter": "kanteen01",
    "Cameron Thomas": "thomaca02",
    "Nicolas Claxton": "claxtni01",
    "Alexandre Sarr": "sarral01",
    "Patrick Ewing": "ewingpa01",
    "Patrick Ewing Jr.": "ewingpa02",
    "Mike Dunleavy Jr.": "dunlemi02",
    "Gerald Henderson": "hendege01",
    "Jim Paxson": "paxsoji02",
    "Brandon Williams": "willibr03",
}


def test_the_checklists_link_without_help_and_never_to_the_wrong_person():
    def letters(name):
        return re.sub(
            r"[^a-z]",
            "",
            re.sub(r" (Jr\.|I+|IV)$", "", unicodedata.normalize("NFKD", name.replace("\u0451", "e"))).lower(),
        )

    names = set(Player.objects.values_list("name", flat=True))
    ids = dict(ExternalId.objects.filter(scheme="bbref").values_list("player", "value"))
    cards = Card.objects.filter(set__name__in=CHECKLISTS).select_related("player")
    players = cards.exclude(name__in=NEVER_PLAYED.split(", "))
    assert [card.name for card in cards.exclude(pk__in=players) if card.player] == []
    assert ([card.name for card in players if not card.player], len(players)) == (["Eddie Johnson"], 1397)
    for card in players.exclude(player=None):
        if card.name in NOT_AS_PRINTED:
            assert ids[card.player_id] == NOT_AS_PRINTED[card.name]
        elif card.name in names:
            assert card.player.name == card.name
        else:
            assert letters(card.player.name) == letters(card.name)
