"""The ways in which people name a Service after what it serves."""

import re

_SUFFIX = re.compile(r"-(svc|service|headless|hl|lb|deploy|deployment|sts)$")


def stem(name: str) -> str:
    """`web` for `web`, `web-svc` and `web-deployment`."""
    return _SUFFIX.sub("", name)


def contains_words(name: str, part: str) -> bool:
    return f"-{part}-" in f"-{name}-"
