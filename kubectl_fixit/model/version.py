"""Kubernetes versions, which compare with plain tuples: `version >= (1, 24)`."""

import re
from typing import NamedTuple

_VERSION = re.compile(r"(\d+)\.(\d+)(?:\.(\d+))?")


class Version(NamedTuple):
    major: int
    minor: int
    patch: int = 0

    def __str__(self) -> str:
        return f"v{self.major}.{self.minor}.{self.patch}"


def parse_version(text: str) -> Version | None:
    """Read the first version in `text`, ignoring vendor suffixes such as `+k3s1`."""
    found = _VERSION.search(text)
    return Version(*(int(part or 0) for part in found.groups())) if found else None
