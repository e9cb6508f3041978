"""Splitting text into words, in the three dialects that systemd has."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from kubectl_fixit.kube.edits.traced import Char, Traced, plain, standing_for

_SPACE = " \t\r\n"
_C_ESCAPE = re.compile(
    r"""\\(?:[abfnrtvs\\"']|x(?!00)[0-9a-fA-F]{2}|(?!000)[0-3][0-7]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})"""
)


class Dialect(Enum):
    COMMAND = auto()  # ExecStart=: C escapes, and an unknown one stays as written.
    ASSIGNMENTS = auto()  # Environment=: C escapes, and an unknown one ends the line.
    VARIABLE = auto()  # The value of $NAME: a backslash only protects, and quotes need no end.


class Word(NamedTuple):
    chars: Traced
    written: Traced  # With its quotes.
    variable: str = ""  # The variable that it came from.

    @property
    def text(self) -> str:
        return plain(self.chars)


def split(chars: Traced, dialect: Dialect) -> Iterator[Word]:
    """The words, as far as the first one that is malformed."""
    text, at = plain(chars), 0
    while (start := len(text) - len(text[at:].lstrip(_SPACE))) < len(text):
        found = _word(chars, text, start, dialect)
        if found is None:
            return
        meant, at = found
        yield Word(meant, chars[start:at])


def _word(chars: Traced, text: str, at: int, dialect: Dialect) -> tuple[Traced, int] | None:
    meant: list[Char] = []
    quote = ""
    while at < len(text) and (quote or text[at] not in _SPACE):
        length = 1
        if text[at] == "\\":
            escape = _escape(text, at, dialect)
            if escape is None:
                return None
            meaning, length = escape
            meant += standing_for(meaning, chars[at : at + length])
        elif text[at] == quote:
            quote = ""
        elif not quote and text[at] in "\"'":
            quote = text[at]
        else:
            meant.append(chars[at])
        at += length
    return None if quote and dialect is not Dialect.VARIABLE else (tuple(meant), at)


def _escape(text: str, at: int, dialect: Dialect) -> tuple[str, int] | None:
    """What the escape at `at` means, and its length."""
    if dialect is Dialect.VARIABLE:
        return text[at + 1 : at + 2], 2
    if known := _C_ESCAPE.match(text, at):
        return " " if known[0] == r"\s" else known[0].encode().decode("unicode_escape"), len(known[0])
    return (text[at : at + 2], 2) if dialect is Dialect.COMMAND else None
