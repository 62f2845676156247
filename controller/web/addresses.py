"""Where phones can reach this machine. The system is only asked, so no packet is sent."""

import re
from ipaddress import ip_address
from typing import NamedTuple

# Adapters of VPNs, containers and virtual machines have private addresses that no phone reaches.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtual|vmnet|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)


class Address(NamedTuple):
    adapter: str
    host: str


class Endpoint(NamedTuple):
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_endpoint(text: str) -> Endpoint:
    found = re.fullmatch(r"(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})", text.strip().lower(), re.A)
    if not found or int(found[3]) > 65535:
        raise ValueError(f"write an address and a port, such as 192.168.1.20:8443, not {text}")
    return Endpoint(found[1] or found[2], int(found[3]))


def own_addresses() -> list[Address]:
    """The likeliest first."""
    import ifaddr

    found = [
        Address(adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # IPv4, which every home network has.
    ]
    return sorted(found, key=_unlikeliness)


def is_home_network(address: Address) -> bool:
    """Whether it is safe to listen there unasked, and likely that guests are on it."""
    ip = ip_address(address.host)
    local = ip.is_private and not (ip.is_loopback or ip.is_link_local)
    return local and not _VIRTUAL.search(address.adapter)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    return (
        not is_home_network(address),
        not ip_address(address.host).is_loopback,
        not _WIRELESS.search(address.adapter),
        not address.host.startswith("192.168."),
    )
