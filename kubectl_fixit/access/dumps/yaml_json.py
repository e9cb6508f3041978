"""YAML to JSON, as kubectl converts it: keys and timestamps are text.

Built on the parser's events, not on PyYAML's loader, which recurses in C without a limit, expands aliases
without one, and holds a whole List in memory as nodes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
import yaml

MAX_DEPTH = 200
MAX_ALIASED_BYTES = 64 << 20

_CORRECT = "Correct that line, or save the file again."
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS: dict[str, bool | None] = {
    spelling: value
    for words, value in (("true yes on", True), ("false no off", False), ("null ~ ", None))
    for word in words.split(" ")
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(
    r"[-+]?(?:(?P<octal>0o?[0-7]{1,20})|(?P<whole>0x[\da-fA-F]{1,15}|[1-9]\d{0,17}|0)"
    r"|\d{0,18}\.\d{1,30}(?:[eE][-+]?\d\d?)?)",
    re.ASCII,
)
_NO_BREAK_SPACE = "\u00a0".encode()
_NO_KEY = object()


@dataclass
class YamlError(Exception):
    line: int  # From 0.
    cause: str
    hint: str = _CORRECT


def yaml_as_json(text: bytes) -> Iterator[tuple[int, msgspec.Raw]]:
    """Each document, and the line that it starts on."""
    if _NO_BREAK_SPACE in text and re.search(rb"(?:\n *-?|\w:)" + _NO_BREAK_SPACE, text):
        text = text.replace(_NO_BREAK_SPACE, b" ")  # Pasted from a web page or a chat.
    try:
        yield from _Builder().documents(_LOADER(text))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise _explained(text, line, str(error.problem)) from error
    except yaml.reader.ReaderError as error:
        raise YamlError(text.count(b"\n", 0, error.position), f"not valid YAML: {error.reason}") from error


def _explained(text: bytes, line: int, problem: str) -> YamlError:
    if re.search(rb"\{\{-? *(?:\.|\$|include |if |range )", text):
        return YamlError(line, "this is a template, not YAML yet", "Render it first: `helm template`.")
    if "end of stream" in problem or line > text.rstrip().count(b"\n"):
        return YamlError(line, "the YAML is cut short", "Save or copy it again.")
    return YamlError(line, f"not valid YAML: {problem}")


def _plain(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if number is None:
        return text
    return int(text, 8) if number["octal"] else int(text, 0) if number["whole"] else float(text)


@dataclass(slots=True)
class _Open:
    """A mapping or a sequence whose end has not come yet."""

    value: Any
    anchor: str | None
    line: int
    key: Any = _NO_KEY


class _Builder:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._anchors: dict[str, bytes] = {}
        self._aliased_bytes = 0
        self._done: list[tuple[int, Any]] = []

    def documents(self, parser: Any) -> Iterator[tuple[int, msgspec.Raw]]:
        handlers = {
            yaml.ScalarEvent: self._scalar,
            yaml.MappingStartEvent: self._start,
            yaml.SequenceStartEvent: self._start,
            yaml.MappingEndEvent: self._end,
            yaml.SequenceEndEvent: self._end,
            yaml.AliasEvent: self._alias,
        }
        for event in iter(parser.get_event, None):
            if handler := handlers.get(type(event)):
                handler(event)
            while self._done:
                line, value = self._done.pop()
                yield line, msgspec.Raw(msgspec.json.encode(value))

    def _scalar(self, event: Any) -> None:
        top = self._open[-1] if self._open else None
        if top and top.key is _NO_KEY and type(top.value) is dict:
            if len(self._open) == 1 and event.value == next(iter(top.value), None):
                # The output of two commands, appended with no `---` between them.
                self._done.append((top.line, top.value))
                top.value, top.line = {}, event.start_mark.line
            value = top.key = event.value
        else:
            is_typed = event.implicit[0] or (event.tag or "").endswith((":int", ":bool", ":float", ":null"))
            value = _plain(event.value) if is_typed else event.value
            self._add(value, event)
        if event.anchor:
            self._remember(event.anchor, value, event)

    def _start(self, event: Any) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise YamlError(event.start_mark.line, f"nested deeper than the limit of {MAX_DEPTH} levels")
        value: Any = {} if type(event) is yaml.MappingStartEvent else []
        self._open.append(_Open(value, event.anchor, event.start_mark.line))

    def _end(self, event: Any) -> None:
        closed = self._open.pop()
        if closed.anchor:
            self._remember(closed.anchor, closed.value, event)
        if not self._open:
            self._done.append((closed.line, closed.value))
        elif len(self._open) == 2 and self._open[0].key == "items" and type(self._open[1].value) is list:
            self._add(msgspec.Raw(msgspec.json.encode(closed.value)), event)  # A tenth of the memory.
        else:
            self._add(closed.value, event)

    def _remember(self, anchor: str, value: Any, event: Any) -> None:
        self._anchors[anchor] = msgspec.json.encode(value)
        self._charge(anchor, event)

    def _alias(self, event: Any) -> None:
        if event.anchor not in self._anchors:
            raise YamlError(event.start_mark.line, "not valid YAML: an alias has no anchor before it")
        self._charge(event.anchor, event)
        json = self._anchors[event.anchor]
        is_merged = any(each.key == "<<" for each in self._open[-2:])
        self._add(
            msgspec.Raw(json) if json[0] in b"[{" and not is_merged else msgspec.json.decode(json), event
        )

    def _charge(self, anchor: str, event: Any) -> None:
        self._aliased_bytes += len(self._anchors[anchor])
        if self._aliased_bytes > MAX_ALIASED_BYTES:
            raise YamlError(
                event.start_mark.line,
                f"YAML aliases expand past the limit of {MAX_ALIASED_BYTES >> 20} MiB",
                "Save the objects without aliases, as kubectl does.",
            )

    def _add(self, value: Any, event: Any) -> None:
        if not self._open:
            return
        top = self._open[-1]
        if type(top.value) is list:
            top.value.append(value)
        elif top.key is _NO_KEY:
            if not isinstance(value, str):
                raise yaml.MarkedYAMLError(problem="a key is not text", problem_mark=event.start_mark)
            top.key = value
        else:
            if top.key == "<<":
                _merge(top.value, value)
            else:
                top.value[top.key] = value
            top.key = _NO_KEY


def _merge(mapping: dict[str, Any], defaults: Any) -> None:
    for each in defaults if isinstance(defaults, list) else [defaults]:
        for key, value in each.items() if isinstance(each, dict) else ():
            mapping.setdefault(key, value)
