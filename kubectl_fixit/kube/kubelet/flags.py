"""Command-line flags, each with the place where it is written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.traced import Traced, plain, removals, where
from kubectl_fixit.kube.systemd.words import Word

_FLAG = re.compile(r"-{0,2}(?P<name>[^=]*)=?")


@dataclass(frozen=True)
class Flag:
    name_chars: Traced
    value_chars: Traced
    removals: Callable[[], Iterable[File]] = field(compare=False)  # Ways to take it out, to be checked.
    variable: str = ""  # The environment variable that it came from.

    @property
    def name(self) -> str:
        return canonical(plain(self.name_chars))

    @property
    def value(self) -> str:
        return plain(self.value_chars)

    @property
    def where(self) -> str:
        return where(self.name_chars)

    @property
    def items(self) -> list[str]:
        return [item.strip() for item in self.value.split(",") if item.strip()]

    def __str__(self) -> str:
        return f"--{self.name}={self.value}" if self.value else f"--{self.name}"


def canonical(name: str) -> str:
    """The kubelet takes underscores for dashes."""
    return name.replace("_", "-")


def name_and_value(chars: Traced) -> tuple[Traced, Traced]:
    """The two sides of `--name=value`, whose dashes are optional."""
    found = _FLAG.match(plain(chars))
    assert found
    return chars[found.start("name") : found.end("name")], chars[found.end() :]


def parse_flags(words: Sequence[Word]) -> Iterator[Flag]:
    """A flag with no `=` takes the next word, unless that is a flag."""
    for word, following in zip(words, [*words[1:], None], strict=False):
        name, value = name_and_value(word.chars)
        if word.text == "--":
            return
        if not word.text.startswith("-") or not name:
            continue
        parts = [word]
        if "=" not in word.text and following and not re.match(r"-\D", following.text):
            parts.append(following)
            value = following.chars
        yield Flag(name, value, partial(_removals, parts), word.variable)


def _removals(words: list[Word]) -> Iterator[File]:
    yield from removals(tuple(char for word in words for char in word.written))
    yield from removals(tuple(char for word in words for char in word.chars))


def is_true(value: object) -> bool:
    """As a flag or a file means it; a flag with no value is true."""
    return str(value).lower() in ("", "1", "t", "true")
