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


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the rest alone."""
    return text[:1].upper() + text[1:]


def shorten(text: str, most: int = 300) -> str:
    """Another program's words on one line. The middle goes, as errors put their cause last."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most // 2]} ... {line[-(most // 2) :]}"
