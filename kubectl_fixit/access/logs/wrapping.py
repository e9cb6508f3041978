"""Puts together the lines that a terminal, a pager or a chat window broke.

A break between words reads as a space and needs no repair. A break inside a word shows only in the lines'
lengths, which can mislead, so a doubtful text has two readings.
"""

import re
from collections import Counter
from itertools import pairwise

from kubectl_fixit.access.logs.prefixes import ENTRY_START

_WIDTHS = range(30, 500)
_USUAL_WIDTHS = (60, 64, 70, 72, 80, 100, 120, 132, 160, 200)
_LONG_WORD = 15
_CONVINCING = 12
_DIGITS = str.maketrans("", "", "0123456789")
_HYPHEN_BREAK = re.compile(r"-(?<=\w-)\n(?=[a-z0-9])")
_REST_OF_A_WORD = re.compile(r'[.,:;)\]}]|[^\s"=]*"(?![\w-])')  # Punctuation, or the end of a quotation.
_COLUMNS = re.compile(r"\S {3,}\S+ {3,}\S")


def readings(text: str) -> list[str]:
    """The text with its broken words mended: the likelier reading first."""
    lines = text.split("\n")
    broken = {
        index
        for index, (line, following) in enumerate(pairwise(lines))
        if len(line) in _WIDTHS and following and not ENTRY_START.match(following)
    }
    if not broken:
        return [text]
    width, kinds = _likeliest_width([lines[index] for index in broken])
    full = {index for index in broken if len(lines[index]) == width}
    at_words = _HYPHEN_BREAK.sub("-", _glued(lines, _inside_long_words(lines, broken)))
    at_width = _glued(lines, full)
    longer = sum(len(line) > width and not ENTRY_START.match(line) for line in lines)
    if len(full) <= longer + sum(_ends_at_a_word(lines[index], lines[index + 1], width) for index in broken):
        return [at_words] if len(full) >= _CONVINCING or longer else [at_words, at_width]
    if kinds >= _CONVINCING:
        return [at_width]
    if kinds > 1 or width in _USUAL_WIDTHS or all(_is_plainly_cut(lines, index) for index in full):
        return [at_width, at_words]
    return [at_words, at_width]


def _ends_at_a_word(line: str, following: str, width: int) -> bool:
    """Whether it looks wrapped at words. One short of the width may be a full line less its last space."""
    if len(line) == width:
        return line[-1] in ",-"
    next_word = following.partition(" ")[0]
    return width - _LONG_WORD < len(line) < width - 1 and len(line) + len(next_word) >= width


def _is_plainly_cut(lines: list[str], index: int) -> bool:
    return lines[index].endswith("\\") or bool(_REST_OF_A_WORD.match(lines[index + 1]))


def _likeliest_width(lines: list[str]) -> tuple[int, int]:
    """The length that most lines share, and how many do. Repeats and table rows share one by nature."""
    different = {(len(line), line.translate(_DIGITS)) for line in lines if not _COLUMNS.search(line)}
    counts = Counter(length for length, _ in different)
    width = max(counts, key=lambda length: (counts[length], length), default=0)
    return width, counts[width]


def _inside_long_words(lines: list[str], broken: set[int]) -> set[int]:
    """Wrapping at words still cuts a word that is longer than a line."""
    width = max(len(lines[index]) for index in broken)
    full = (index for index in broken if len(lines[index]) == width and lines[index][-1] != ",")
    return {index for index in full if len(_word_across(lines, index)) > width}


def _word_across(lines: list[str], index: int) -> str:
    return lines[index].rpartition(" ")[2] + lines[index + 1].partition(" ")[0]


def _glued(lines: list[str], to_next: set[int]) -> str:
    return "".join(line if index in to_next else line + "\n" for index, line in enumerate(lines))
