"""Counts and lists for messages."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(names: Iterable[object], most: int = 5) -> str:
    """`a, b and 3 more`."""
    words = [str(name) for name in names]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
