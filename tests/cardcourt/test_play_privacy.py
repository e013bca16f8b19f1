import io

import pytest
from django.core.management import call_command

from matches.models import Series
from tests.support.catalogue import copy_of_starter


@pytest.mark.parametrize(
    ("owners", "friends", "seen_by"),
    [
        ("public", "public", [True] * 3),
        ("private", "public", [True, False, False]),
        ("private", "unlisted", [False] * 3),
    ],
)
def test_an_exhibition_by_command_shows_a_deck_to_nobody_who_could_not_see_it(
    owner, friend, anonymous, monkeypatch, owners, friends, seen_by
):
    monkeypatch.setattr("cardcourt.management.base.prepare_home", lambda: None)
    decks = copy_of_starter(owner.gm, visibility=owners), copy_of_starter(friend.gm, visibility=friends)
    call_command("play", *(str(deck.pk) for deck in decks), "--bots=random,random", stdout=io.StringIO())
    route = f"series/{Series.objects.get().pk}/"
    assert [who.api.get(route).status_code == 200 for who in (owner, friend, anonymous)] == seen_by
