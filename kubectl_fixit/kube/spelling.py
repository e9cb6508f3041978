"""Telling a slip of the keyboard from a different name."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

_DIGITS = re.compile(r"\d+")


def near_matches(wanted: str, names: Iterable[str]) -> list[str]:
    """The names of which `wanted` could be a misspelling. A fix needs exactly one."""
    return sorted({name for name in names if name != wanted and is_slip(wanted, name)})


def is_slip(one: str, other: str) -> bool:
    """Case, separators, or one letter wrong, missing or swapped. `db-1` and `db-2` are different names."""
    left, right = _letters(one), _letters(other)
    if left == right:
        return bool(left)
    if _DIGITS.findall(one) != _DIGITS.findall(other) or max(len(left), len(right)) < 4:
        return False
    if len(left) == len(right):
        wrong = [index for index, (a, b) in enumerate(zip(left, right, strict=True)) if a != b]
        if len(wrong) == 1:
            return not _is_whole_word(wrong[0], one)
        return len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(left) == sorted(right)
    shared = sum(block.size for block in SequenceMatcher(None, left, right, False).get_matching_blocks())
    same_words = len(_words(one)) == len(_words(other))
    return same_words and shared == min(len(left), len(right)) == max(len(left), len(right)) - 1


def is_sure_slip(one: str, other: str) -> bool:
    """`app-config` and `api-config` are one letter apart, but short words that close are often both meant."""
    left, right = _words(one), _words(other)
    pairs = zip(left, right, strict=True) if len(left) == len(right) else ()
    return is_slip(one, other) and all(sorted(a) == sorted(b) or max(len(a), len(b)) > 3 for a, b in pairs)


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", name.lower())


def _letters(name: str) -> str:
    return "".join(_words(name))


def _is_whole_word(index: int, name: str) -> bool:
    """`zone-a` and `zone-b` differ by a word, though it has one letter."""
    return [len(word) for word in _words(name) for _ in word][index] == 1


def suggestion(wanted: str, names: Iterable[str]) -> str:
    """A question for an error message, or nothing. It is looser than `near_matches`: never fix by it."""
    close = get_close_matches(wanted, list(names), n=1)
    return f"Did you mean {close[0]}?" if close else ""
