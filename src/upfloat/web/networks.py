"""This computer's addresses, as its network adapters have them. Nothing is sent to find out."""

import re
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"^(br-|virbr|veth|u?tun|tap|wg|zt|lx[cd]br|cni|podman|bridge)"
    r"|docker|vbox|virtualbox|vmnet|vmware|hyper-v|vpn|tailscale|wireguard",
    re.IGNORECASE,
)


class Network(NamedTuple):
    """One address of this computer."""

    address: str
    name: str = ""
    """The name of the network adapter."""


def networks(host: str) -> list[Network]:
    """Return where phones may reach a listener on `host`, the likeliest first."""
    if host not in ("0.0.0.0", "::"):
        return [Network(host)]
    ranked = []
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            address = ip_address(assigned.ip if isinstance(assigned.ip, str) else assigned.ip[0])
            # An adapter that has found no network gives itself a link-local address.
            is_useless = address.is_loopback or address.is_link_local or address.is_unspecified
            if not is_useless and (address.version == 6) == (host == "::"):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                rank = is_virtual, not address.is_private, not str(address).startswith("192.168.")
                ranked.append((rank, Network(str(address), adapter.nice_name)))
    return [network for _rank, network in sorted(ranked)]
