from types import SimpleNamespace

import pytest
from django.core.management import call_command

from cardcourt import lan
from cardcourt.management.commands import serve
from rules.errors import Refusal


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: found)


def test_the_wifi_comes_before_containers_and_tunnels(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", six=("fe80::1", 0, 2), wlan0="192.168.1.20")
    assert lan.lan_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_a_computer_on_no_network_says_so(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.3")
    with pytest.raises(Refusal, match="on no network"):
        lan.lan_addresses()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_invitation_has_the_address_and_a_code_that_any_terminal_can_print(encoding):
    first, *code, last = lan.invitation(["192.168.1.20", "10.0.0.5"], 8000, encoding).encode(encoding).splitlines()
    assert (b"http://192.168.1.20:8000/" in first, b"http://10.0.0.5:8000/" in last) == (True, True)
    assert len(code) >= 14


def test_the_flag_opens_every_address(db, monkeypatch):
    served = []
    monkeypatch.setattr(serve, "serve", lambda host, port, **options: served.append((host, options["lan"])))
    call_command("serve", "--lan")
    assert served == [("0.0.0.0", True)]
