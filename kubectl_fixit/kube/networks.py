"""IP addresses and ranges as text. Text that is neither is in no range."""

import ipaddress
from collections.abc import Iterable
from functools import lru_cache

IP = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def parse_ip(text: str) -> IP | None:
    try:
        return ipaddress.ip_address(text.strip())
    except ValueError:
        return None


def parse_ips(texts: Iterable[str]) -> list[IP]:
    return [ip for text in texts if (ip := parse_ip(text))]


@lru_cache(maxsize=256)
def parse_network(text: str) -> Network | None:
    try:
        return ipaddress.ip_network(text.strip(), strict=False)
    except ValueError:
        return None


def ranges_in(text: str) -> list[str]:
    """The valid ranges of a comma-separated list."""
    return [str(network) for part in text.split(",") if "/" in part and (network := parse_network(part))]


def is_within(address: str, ranges: Iterable[str]) -> bool:
    parsed = parse_ip(address)
    return parsed is not None and any(parsed in (parse_network(each) or ()) for each in ranges)


def overlaps(one: str, other: str) -> bool:
    left, right = parse_network(one), parse_network(other)
    return left is not None and right is not None and left.version == right.version and left.overlaps(right)


def nth(cidr: str, index: int) -> str:
    """Arithmetic, not the last octet: the tenth of 10.0.0.128/25 is 10.0.0.138. Empty if it is too small."""
    network = parse_network(cidr)
    return str(network[index]) if network and index < network.num_addresses else ""


def same_family(one: str, other: str) -> bool:
    return (":" in one) == (":" in other)
