"""Every field that points at a GM or a user, with what an export takes from it and what deletion does to its rows.

A test fails until a new one is listed here.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from accounts.models import GM, User
from cards.models.base import LINE_FIELDS, TOTALS


class Fate(Enum):
    DELETED = auto()
    KEPT = auto()  # as part of somebody else's record, pointing at a GM who no longer has a name
    SETTLED = auto()  # row by row, in `deletion`


@dataclass(frozen=True)
class Rows:
    """Exported as data/NAME.json. Only these fields are, so a new one stays private until it is listed."""

    name: str
    fields: str


@dataclass(frozen=True)
class Relation:
    field: str
    fate: Fate
    export: Rows | str  # or where else it is exported, or why it is not

    def rows_of(self, gm: GM) -> QuerySet[Any]:
        label, _, name = self.field.rpartition(".")
        model = apps.get_model(label)
        return model._base_manager.filter(
            **{f"{name}__gm" if model._meta.get_field(name).related_model is User else name: gm}
        )


DELETED, KEPT, SETTLED = Fate.DELETED, Fate.KEPT, Fate.SETTLED
_LINE = " ".join(["year league teams", *LINE_FIELDS, *TOTALS.values()])
_CHALLENGE = "id challenger__name opponent__name game format kind pace status series created"
_DERIVED, _FIXTURE = "It follows from results.csv.", "The league's, and in results.csv once it is played."

RELATIONS = (
    Relation("accounts.GM.user", SETTLED, "account.json"),
    Relation("accounts.GM.host", KEPT, Rows("guests", "name slug claimed_by__name joined")),
    Relation("accounts.GM.claimed_by", KEPT, Rows("guests-claimed", "name host__name")),
    Relation("accounts.User_groups.user", DELETED, "The site's permissions."),
    Relation("accounts.User_user_permissions.user", DELETED, "The site's permissions."),
    Relation("accounts.ApiToken.user", DELETED, Rows("api-tokens", "name created")),
    Relation("accounts.Notice.gm", DELETED, Rows("inbox", "text url read created")),
    Relation("admin.LogEntry.user", DELETED, "It is about other people's rows."),
    Relation("jobs.Job.owner", SETTLED, Rows("jobs", "kind status created finished")),
    # Moderation
    Relation("accounts.Block.by", DELETED, Rows("blocks", "gm__name")),
    Relation("accounts.Block.gm", DELETED, "Who has blocked a GM is their secret."),
    Relation("accounts.Report.by", KEPT, Rows("reports", "kind title reason status created")),
    Relation("accounts.Report.owner", DELETED, "It would show who reported them."),
    Relation("accounts.Report.settled_by", KEPT, "It is about other people's rows."),
    Relation("accounts.Takedown.owner", SETTLED, Rows("takedowns", "kind title reason created")),
    # The catalogue
    Relation("cards.OwnedCard.gm", DELETED, "collection.csv"),
    Relation("cards.CardSet.owner", SETTLED, "sets/"),
    Relation("cards.PickupSet.owner", SETTLED, "pickup-sets/"),
    Relation("cards.Ruleset.owner", SETTLED, "rulesets/"),
    Relation("cards.WinCondition.owner", SETTLED, "rulesets/"),
    Relation("cards.Import.by", SETTLED, Rows("card-imports", "id filename shared status created published")),
    Relation("cards.Player.owner", SETTLED, Rows("players", "id name born")),
    Relation("cards.SeasonLine.owner", SETTLED, Rows("season-lines", f"player player__name {_LINE}")),
    Relation("cards.Alias.owner", SETTLED, Rows("aliases", "player player__name name")),
    Relation("cards.ExternalId.owner", SETTLED, Rows("player-ids", "player player__name scheme value")),
    Relation("cards.WholeSeason.owner", SETTLED, Rows("whole-seasons", "year league")),
    Relation("cards.WholeCareer.owner", SETTLED, Rows("whole-careers", "player player__name league last_year")),
    Relation("cards.HeldLine.owner", DELETED, Rows("lines-to-review", f"name {_LINE}")),
    Relation("cards.NameChoice.owner", DELETED, Rows("player-names", "key year teams player__name")),
    Relation(
        "decks.Deck.owner",
        DELETED,
        Rows("decks", "id name game format ruleset__name visibility notes legal created updated"),
    ),
    # Series, results and records
    Relation("matches.Series.private_to", SETTLED, "results.csv and replays/"),
    Relation(
        "matches.Seat.gm",
        KEPT,
        Rows("series", "series series__game series__kind series__status series__played_on number deck_name bot wins"),
    ),
    Relation("matches.Challenge.challenger", KEPT, Rows("challenges-sent", _CHALLENGE)),
    Relation("matches.Challenge.opponent", KEPT, Rows("challenges-received", _CHALLENGE)),
    Relation("matches.LoggedResult.logged_by", KEPT, Rows("results-logged", "id series league__name note created")),
    Relation("matches.LoggedResult.proposed_by", SETTLED, Rows("proposals", "id series proposal proposed_card")),
    Relation("matches.Party.gm", KEPT, Rows("consents", "result result__series consent")),
    Relation("matches.Change.by", KEPT, Rows("result-changes", "result action detail created")),
    Relation("matches.ResultImport.by", DELETED, Rows("result-imports", "id filename status created")),
    Relation("matches.KnownName.by", DELETED, Rows("opponent-names", "key gm__name")),
    Relation("matches.KnownName.gm", DELETED, "What others call this GM in their own sheets."),
    Relation("matches.Outcome.gm", KEPT, _DERIVED),
    Relation("matches.Outcome.opponent", KEPT, _DERIVED),
    Relation("matches.Rating.gm", KEPT, Rows("ratings", "game mu sigma played won played_on")),
    Relation("matches.RatingStep.gm", KEPT, Rows("rating-history", "game series played_on mu sigma")),
    # Not its design, which holds a copy of the other deck.
    Relation("matches.Study.owner", DELETED, Rows("studies", "id kind title deck status bots played counts created")),
    # Leagues
    Relation("matches.League.organiser", SETTLED, Rows("leagues-organised", "id name game format public created")),
    Relation("matches.Membership.gm", SETTLED, Rows("leagues", "league league__name deck__name")),
    Relation("matches.Entry.gm", KEPT, Rows("league-seasons", "season__league__name season__number seed withdrawn")),
    Relation("matches.Season.champion", KEPT, Rows("titles", "league__name number")),
    Relation("matches.Fixture.gm_0", KEPT, _FIXTURE),
    Relation("matches.Fixture.gm_1", KEPT, _FIXTURE),
)
