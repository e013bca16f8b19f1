"""The terms in which each app lists its routes for tests/cardcourt/test_routes.py."""

from dataclasses import dataclass
from importlib import import_module

from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.inbox import notify
from accounts.models import StaffInvite
from accounts.tokens import digest
from cards.models import CardSet
from cards.sheets.options import Options
from cards.sheets.uploads import upload_sheet
from matches.challenges.services import send_challenge
from matches.simulation import start_exhibition
from tests.support.catalogue import copy_of_starter, run_jobs, starter
from tests.support.data import ROOT

# What the owner, a stranger and an anonymous visitor get. `in` is a redirect to sign in.
PUBLIC, MEMBERS = "200 200 200", "200 200 in"
PRIVATE, OWNERS_PAGE, OWNERS_ACTION = "200 404 404", "200 404 in", "302 404 in"
API_MEMBERS, API_OWNERS = "200 200 401", "200 404 401"


@dataclass
class Route:
    request: str  # such as "get /decks/{deck}/"
    expected: str
    data: object = None  # the body, or a function from the world to the body

    @property
    def method(self):
        return self.request.split()[0]

    def path(self, world):
        return self.request.split()[1].format_map(vars(world))

    def answer(self, visitor, world):
        path = self.path(world)
        client = visitor.api if path.startswith("/api/") else visitor
        response = getattr(client, self.method)(path, self.data(world) if callable(self.data) else self.data)
        return "in" if response.get("Location", "").startswith("/sign-in/") else str(response.status_code)


class World:
    """The ids of one of everything. All but the `public_` things are private to the owner."""

    def __init__(self, owner, friend):
        gm = owner.gm
        file = SimpleUploadedFile("mine.csv", b"Player,G,PPG,APG,RPG,SPG,BPG\nAnn Other,70,9.0,1.0,1.0,1.0,1.0")
        upload = upload_sheet(gm=gm, file=file, options=Options(set="2003-04 Shoebox"))
        deck = copy_of_starter(gm)
        self.series = start_exhibition(gm=gm, decks=[deck, starter()]).pk
        run_jobs()
        card = CardSet.objects.get(owner=gm).cards.get()
        notify(gm=gm, text="Hello.")
        StaffInvite.objects.create(digest=digest("invite"))

        self.upload, self.job, self.deck = upload.pk, upload.job_id, deck.pk
        self.set, self.card, self.player = card.set_id, card.pk, card.player_id
        self.public_deck = copy_of_starter(gm, visibility="public").pk
        self.ruleset, self.token, self.notice = deck.ruleset_id, gm.user.tokens.get().pk, gm.notices.get().pk
        self.challenge = send_challenge(gm=friend.gm, opponent=gm, deck=starter()).pk


def route_lists():
    """Each subject lists its own routes in a routes.py, whose `populate`, if it has one, adds what they need."""
    paths = [path for path in sorted((ROOT / "tests").rglob("routes.py")) if path.parent.name != "support"]
    return [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]


def full_world(owner, friend):
    world = World(owner, friend)
    for listed in route_lists():
        if hasattr(listed, "populate"):
            listed.populate(world, owner, friend)
    return world
