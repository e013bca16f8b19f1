"""Where phones on the same network can reach this computer."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

from rules.errors import Refusal

# Adapters that lead to containers, virtual machines and tunnels, and so not to the table.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "vethernet",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
    "wg",
)


def lan_addresses() -> list[str]:
    """Read from the network adapters, the likeliest first. Nothing is sent anywhere."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda one: (one[0], not one[1].is_private, not str(one[1]).startswith("192.168.")))
    if not usable:
        raise Refusal("This computer is on no network, so no phone could reach it. Join the Wi-Fi, or leave out --lan.")
    return [str(ip) for _, ip in usable]


def invitation(addresses: list[str], port: int, encoding: str) -> str:
    first, *others = (f"http://{address}:{port}/" for address in addresses)
    code = io.StringIO()
    # Half blocks make a smaller code, where the terminal has them.
    segno.make_qr(first).terminal(out=code, compact=encoding.lower().startswith("utf"), border=2)
    also = f"If it does not open, try {' or '.join(others)}\n" if others else ""
    return f"On this network, phones can open {first} or scan this:\n{code.getvalue()}{also}"
