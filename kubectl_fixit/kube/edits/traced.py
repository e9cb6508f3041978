"""Text that remembers where in which file each of its characters was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.edits.files import File

_GAP = r"(?:[ \t]|\\\r?\n)+"
_GAP_BEFORE = re.compile(_GAP + r"\Z")
_GAP_AFTER = re.compile(_GAP)
_LONGEST_GAP = 200


class Char(NamedTuple):
    """An escape is one character with a longer span."""

    text: str
    file: File
    start: int
    end: int


Traced = tuple[Char, ...]


def trace(file: File, start: int = 0, end: int | None = None) -> Traced:
    return tuple(Char(text, file, at, at + 1) for at, text in enumerate(file.text[start:end], start))


def plain(chars: Traced) -> str:
    return "".join(char.text for char in chars)


def standing_for(text: str, chars: Traced) -> Traced:
    """`text`, as the meaning of the escape or specifier written in `chars`."""
    return tuple(Char(each, chars[0].file, chars[0].start, chars[-1].end) for each in text)


def stripped(chars: Traced) -> Traced:
    text = plain(chars)
    return chars[len(text) - len(text.lstrip(" \t\r\n")) : len(text.rstrip(" \t\r\n"))]


def where(chars: Traced) -> str:
    return chars[0].file.where(chars[0].start)


def rewritten(chars: Traced, text: str = "") -> File:
    """The file with `text` in place of these characters. Quotes that stand between them stay."""
    file = chars[0].file
    spans = sorted({(char.start, char.end) for char in chars if char.file.path == file.path})
    for start, end in reversed(spans):
        file = file.spliced(start, end, text if start == spans[0][0] else "")
    return file


def removals(word: Traced) -> Iterator[File]:
    """Ways to take a word out, tidiest first. Only reading the result again tells which is right."""
    file, start, end = word[0].file, word[0].start, word[-1].end
    if word[-1].file.path == file.path:
        if before := _GAP_BEFORE.search(file.text, max(0, start - _LONGEST_GAP), start):
            yield file.spliced(before.start(), end)
        if after := _GAP_AFTER.match(file.text, end):
            yield file.spliced(start, after.end())
    yield rewritten(word)


def without_lines(file: File, start: int, end: int) -> File:
    """Without the whole lines that hold this span."""
    first = file.text.rfind("\n", 0, start) + 1 or int(file.text.startswith("\ufeff"))
    if (last := file.text.find("\n", end)) >= 0:
        return file.spliced(first, last + 1)
    return File(file.path, file.text[:first].removesuffix("\n").removesuffix("\r"))
