"""A machine's IP addresses, from `ip addr` as it answers or as someone pasted it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from typing import NamedTuple

from kubectl_fixit.kube.networks import IP
from kubectl_fixit.model.logs import Clue, LogMatch

# `ip -o addr` names the interface before each address, and gives no state.
INTERFACE = Clue(
    "ip-interface", r"\b\d+: (?P<name>[\w.-]+)(?:@[\w.-]+)?(?:: <(?P<state>[A-Z_,-]*)> mtu|(?= inet))"
)
ADDRESS = Clue(
    "ip-address",
    r"inet6? (?P<address>[0-9a-f.:]+(?:/\d+)?) (?:(?:metric|brd|peer) \S+ ){0,3}scope (?P<scope>\w+)"
    r"(?P<marks>(?: (?:secondary|temporary|deprecated|dynamic|noprefixroute|mngtmpaddr|nodad|tentative))*)"
    r"(?: (?!valid_lft|inet)(?P<label>[a-zA-Z][\w.:-]*)(?=[ \\]|\Z))?",
)

_VIRTUAL = re.compile(
    r"lo$|docker|br-[0-9a-f]{12}|virbr|lxdbr|lxc|podman|cni|cbr0|flannel|cali|tunl|tun\d|vxlan|genev"
    r"|weave|cilium|kube-|nodelocaldns|veth|antrea|ovn-|wireguard\.cali"
)


class Address(NamedTuple):
    interface: IPv4Interface | IPv6Interface
    device: str
    is_usable: bool  # Global, lasting, and on a link that is up and is not a container network's.
    is_secondary: bool  # Marked so, or under an alias such as eth0:1.

    @property
    def ip(self) -> IP:
        return self.interface.ip

    @property
    def is_alone_in_subnet(self) -> bool:
        return self.interface.network.num_addresses == 1

    def __str__(self) -> str:
        return f"{self.interface} on {self.device}" if self.device else str(self.interface)


def scan_addresses(output: str) -> list[Address]:
    text = " ".join(output.split())
    return addresses_in(
        LogMatch(clue.name, found[0], found.groupdict(""), found.start())
        for clue in (INTERFACE, ADDRESS)
        for found in re.finditer(clue.pattern, text)
    )


def addresses_in(matches: Iterable[LogMatch]) -> list[Address]:
    return list({each.ip: each for each in _addresses(matches)}.values())


def is_added(address: Address, addresses: Iterable[Address]) -> bool:
    """Whether it rides on an interface that has an address of its own, as a floating or egress one does."""
    is_extra = address.is_secondary or (address.is_alone_in_subnet and address.ip.version == 4)
    return is_extra and any(
        each.device == address.device
        and each.ip.version == address.ip.version
        and each.is_usable
        and not (each.is_secondary or each.is_alone_in_subnet)
        for each in addresses
    )


def _addresses(matches: Iterable[LogMatch]) -> Iterator[Address]:
    device, is_up = "", True
    for match in sorted(matches, key=lambda match: match.position):
        groups = match.groups
        if match.clue == INTERFACE.name:
            device, state = groups["name"], (groups["state"] or "UP").split(",")
            is_up = "UP" in state and "NO-CARRIER" not in state
            continue
        marks = set(groups["marks"].split())
        name, _, alias = (device if ":" in groups["address"] else groups["label"] or device).partition(":")
        is_lasting = groups["scope"] == "global" and not marks & {"temporary", "tentative"}
        with suppress(ValueError):
            is_usable = is_lasting and is_up and not _VIRTUAL.match(name)
            yield Address(
                ip_interface(groups["address"]), name, is_usable, bool(alias) or "secondary" in marks
            )
