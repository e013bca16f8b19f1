import pytest

from accounts.gms import find_member
from accounts.guests import guest_of
from rules.errors import Refusal


def test_a_name_is_one_guest_to_its_host_and_another_to_anyone_else(owner, friend):
    zoe = guest_of(host=owner.gm, name="Zoë  Lee")
    assert guest_of(host=owner.gm, name=" ZOË LEE.\u200b") == zoe
    assert guest_of(host=friend.gm, name="Zoë Lee") != zoe
    assert (zoe.name, zoe.host) == ("Zoë Lee", owner.gm)
    with pytest.raises(Refusal, match="No GM is called"):
        find_member("Zoë Lee")


@pytest.mark.parametrize(("name", "message"), [(" \0", "needs a name"), ("x" * 61, "up to 60")])
def test_a_guests_name_is_checked(owner, name, message):
    with pytest.raises(Refusal, match=message):
        guest_of(host=owner.gm, name=name)
