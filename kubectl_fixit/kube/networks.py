"""IP addresses and ranges as text. Text that is neither is in no range."""

import ipaddress
from collections.abc import Iterable
from functools import lru_cache

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def as_address(text: str) -> Address | None:
    try:
        return ipaddress.ip_address(text.strip())
    except ValueError:
        return None


@lru_cache(maxsize=256)
def as_network(text: str) -> Network | None:
    try:
        return ipaddress.ip_network(text.strip(), strict=False)
    except ValueError:
        return None


def ranges_in(text: str) -> list[str]:
    """The valid ranges of a comma-separated list."""
    return [str(network) for part in text.split(",") if "/" in part and (network := as_network(part))]


def is_within(address: str, ranges: Iterable[str]) -> bool:
    parsed = as_address(address)
    return parsed is not None and any(parsed in (as_network(each) or ()) for each in ranges)


def overlaps(one: str, other: str) -> bool:
    left, right = as_network(one), as_network(other)
    return left is not None and right is not None and left.version == right.version and left.overlaps(right)


def nth(cidr: str, index: int) -> str:
    """Arithmetic, not the last octet: the tenth of 10.0.0.128/25 is 10.0.0.138. Empty if it is too small."""
    network = as_network(cidr)
    return str(network[index]) if network and index < network.num_addresses else ""


def same_family(one: str, other: str) -> bool:
    return (":" in one) == (":" in other)
