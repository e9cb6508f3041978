"""Environment files, which look like shell and are not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.traced import Char, Traced, trace

NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
NOT_UTF8 = re.compile("[\ud800-\udfff]")

_COMMENT = re.compile(r"[#;][^\r\n]*")
_LONG_COMMENT = re.compile(r"[#;](?:\\.|[^\r\n])*", re.DOTALL)
_KEY = re.compile(r"(?P<name>.[^=\r\n]*)(?P<equals>=?)")
_PART = re.compile(
    r"""[ \t]*(?:'(?P<single>[^']*)'?|"(?P<double>(?:\\.?|[^"\\])*)"?|(?P<bare>(?:\\.?|[^\r\n\\])+))""",
    re.DOTALL,
)
_UNIT = re.compile(r"\\.?|.", re.DOTALL)


class Variable(NamedTuple):
    name: str
    value: Traced
    file: File
    end: int  # Where more text would join the value.


def variables(file: File, comments_continue: bool) -> list[Variable]:
    """Before systemd 254, a comment that ends in a backslash takes the next line with it."""
    found = list(_assignments(file, _LONG_COMMENT if comments_continue else _COMMENT))
    if any(NOT_UTF8.search(each.name + "".join(char.text for char in each.value)) for each in found):
        return []  # systemd gives up on the whole file.
    return [each for each in found if NAME.fullmatch(each.name)]


def assignment(name: str, value: str) -> str:
    escaped = re.sub(r'(["\\`$])', r"\\\1", value)
    return f'{name}="{escaped}"'


def _assignments(file: File, comment: re.Pattern[str]) -> Iterator[Variable]:
    text, at = file.text, 0
    while at < len(text):
        if text[at] in " \t\r\n":
            at += 1
        elif skipped := comment.match(text, at):
            at = skipped.end()
        elif key := _KEY.match(text, at):
            at = key.end()
            if key["equals"]:
                variable, at = _value(file, key["name"].rstrip(" \t"), at)
                yield variable


def _value(file: File, name: str, at: int) -> tuple[Variable, int]:
    """Quoted parts join up; once a part is bare, it runs to the end of the line."""
    value: list[Char] = []
    end = at
    while part := _PART.match(file.text, at):
        kind, at = str(part.lastgroup), part.end()
        start, stop = part.span(kind)
        chars = list(trace(file, start, stop) if kind == "single" else _unescaped(file, start, stop, kind))
        while kind == "bare" and chars and chars[-1].text in " \t" and chars[-1].end - chars[-1].start == 1:
            if file.text[chars[-1].end : stop].strip(" \t"):
                break  # A continuation follows, which keeps the space before it.
            chars.pop()
        value += chars
        end = chars[-1].end if chars else end if kind == "bare" else stop
    return Variable(name, tuple(value), file, end), at


def _unescaped(file: File, start: int, end: int, kind: str) -> Iterator[Char]:
    for unit in _UNIT.finditer(file.text, start, end):
        text = unit[0]
        if text in ("\\", "\\\n") or (kind == "bare" and text == "\\\r"):
            continue
        if len(text) == 2 and kind == "double" and text[1] not in '"\\`$':
            yield from trace(file, *unit.span())
        else:
            yield Char(text[-1], file, *unit.span())
