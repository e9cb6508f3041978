"""YAML and JSON files. Edits splice the text, since no round-trip library keeps every other byte."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kubectl_fixit.kube.edits.files import EditError, File
from kubectl_fixit.kube.edits.traced import Traced, standing_for, trace, without_lines
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.ref import Json

if TYPE_CHECKING:
    from yaml import Node

Path = tuple[str | int, ...]

_PLAIN = re.compile(r"[A-Za-z/][\w./=-]*|\d+(\.\d+){3}")


@dataclass(frozen=True)
class Document:
    file: File
    data: Json
    root: "Node | None"

    def get(self, *path: str | int) -> Any:
        value: Any = self.data
        try:
            for part in path:
                value = value[part]
        except (LookupError, TypeError):
            return None
        return value

    def where(self, *path: str | int) -> str:
        entry = self._entry(path)
        return self.file.where(entry[0].start_mark.index) if entry else self.file.path

    def scalar(self, *path: str | int) -> Traced:
        """The characters of a scalar, without its quotes."""
        entry = self._entry(path)
        return self._chars(entry[1]) if entry else ()

    def key(self, *path: str | int) -> Traced:
        entry = self._entry(path)
        return self._chars(entry[0]) if entry else ()

    def _chars(self, node: "Node") -> Traced:
        if not isinstance(text := node.value, str) or not text:
            return ()
        start, end = node.start_mark.index, node.end_mark.index
        at = self.file.text.find(text, start, end)
        if at < 0:
            return standing_for(text, trace(self.file, start, end))
        return trace(self.file, at, at + len(text))

    def with_value(self, key: str, value: Any) -> File:
        """The file with one top-level key set."""
        return self._first_meaning({**self.data, key: value}, self._settings(key, value), key)

    def without(self, *path: str | int) -> File:
        """The file without one key or item, and without the map or list that this leaves empty."""
        while len(path) > 1 and len(self.get(*path[:-1])) == 1:
            path = path[:-1]
        wanted = _copied(self.data)
        del Document(self.file, wanted, None).get(*path[:-1])[path[-1]]
        return self._first_meaning(wanted, self._removals(path), str(path[0]))

    def _first_meaning(self, wanted: Json, attempts: Iterable[File], key: str) -> File:
        for file in attempts:
            with suppress(HostError):
                if parse(file).data == wanted:
                    return file
        raise EditError(f"{key} in {self.file.path} is written in a way that cannot be edited safely")

    def _entry(self, path: Path) -> "tuple[Node, Node] | None":
        """The key and the value at a path; a list's item is both. Of repeated keys, the last."""
        entry = (self.root, self.root) if self.root else None
        for part in path:
            if entry is None:
                break
            children = _children(entry[1])
            if isinstance(part, int):
                entry = children[part] if part < len(children) else None
            else:
                entry = next((child for child in reversed(children) if child[0].value == part), None)
        return entry

    def _removals(self, path: Path) -> Iterator[File]:
        entry, parent = self._entry(path), self._entry(path[:-1])
        if not entry or not parent:
            return
        start, end = entry[0].start_mark.index, _end(entry[1])
        if not _is_flow(parent[1]):
            yield without_lines(self.file, start, end)
            return
        siblings = _children(parent[1])
        index = siblings.index(entry)
        if index + 1 < len(siblings):
            yield self.file.spliced(start, siblings[index + 1][0].start_mark.index)
        else:
            yield self.file.spliced(_end(siblings[index - 1][1]) if index else start, end)

    def _settings(self, key: str, value: Any) -> Iterator[File]:
        if entry := self._entry((key,)):
            yield from self._replacements(entry[1], value)
            yield self.file.spliced(entry[0].end_mark.index, _end(entry[1]), f": {json.dumps(value)}")
            return
        entries = _children(self.root) if self.root else []
        first = entries[0][0].start_mark if entries else None
        indent = re.sub(r"\S", " ", self.file.text[first.index - first.column : first.index] if first else "")
        if self.root and _is_flow(self.root):
            gap = self.file.newline + indent if self.root.end_mark.line > self.root.start_mark.line else " "
            at = _end(entries[-1][1]) if entries else self.root.start_mark.index + 1
            yield self.file.spliced(at, at, f'{"," * bool(entries)}{gap}"{key}": {json.dumps(value)}')
            return
        line = f"{indent}{key}: {_written(value)}"
        yield self.file.with_line(line)
        if entries:  # The file ends with a document marker, or inside a block of text.
            at = entries[0][0].start_mark.index
            yield self.file.spliced(at, at, line.lstrip() + self.file.newline + indent)

    def _replacements(self, node: "Node", value: Any) -> Iterator[File]:
        if isinstance(node.value, str) and not isinstance(value, list):
            text = json.dumps(value) if self.root and _is_flow(self.root) else _written(value, node)
            yield self.file.spliced(node.start_mark.index, node.end_mark.index, text)
        elif isinstance(value, list) and node.id == "sequence" and node.value:  # type: ignore[attr-defined]
            first = node.value[0]
            gap = ", " if _is_flow(node) else f"{self.file.newline}{' ' * node.start_mark.column}- "
            kept = [item.value for item in node.value]
            if value[: len(kept)] == kept:
                added = "".join(gap + _written(item, first) for item in value[len(kept) :])
                at = _end(node) - 1 if _is_flow(node) else _line_end(self.file, _end(node))
                yield self.file.spliced(at, at, added)
            items = gap.join(_written(item, first) for item in value)
            yield self.file.spliced(first.start_mark.index, _end(node.value[-1]), items)


def parse(file: File) -> Document:
    """The first document of a file, which must be a map or empty."""
    import yaml

    # Both stand-ins keep every offset. JSON allows tabs where YAML does not.
    text = re.sub("[\ud800-\udfff]", "?", file.text)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        text = text.replace("\t", " ")
    try:
        root = next(iter(yaml.compose_all(text, yaml.SafeLoader)), None)
        data = next(iter(yaml.safe_load_all(text)), None)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = file.where(mark.index) if mark else file.path
        raise HostError(f"{place} is not valid YAML or JSON", "Correct that file.") from error
    if data is not None and not isinstance(data, dict):
        raise HostError(f"{file.path} does not hold a map of settings", "Correct that file.")
    return Document(file, data or {}, None if data is None else root)


def _copied(value: Any) -> Any:
    """Unlike a deep copy, it parts an alias from its anchor."""
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return [_copied(item) for item in value] if isinstance(value, list) else value


def _children(node: "Node") -> "list[tuple[Node, Node]]":
    if isinstance(node.value, str):
        return []
    return [child if isinstance(child, tuple) else (child, child) for child in node.value]


def _is_flow(node: "Node") -> bool:
    return bool(getattr(node, "flow_style", False))


def _end(node: "Node") -> int:
    """A block's own end lies past the comments that follow it."""
    children = _children(node)
    return _end(children[-1][1]) if children and not _is_flow(node) else int(node.end_mark.index)


def _line_end(file: File, offset: int) -> int:
    return offset + len(re.split(r"[\r\n]", file.text[offset:], maxsplit=1)[0])


def _written(value: Any, like: "Node | None" = None) -> str:
    """A value in the quoting of the one that it replaces."""
    style = getattr(like, "style", None)
    if isinstance(value, str) and style == "'":
        return f"'{value}'"
    return value if isinstance(value, str) and not style and _PLAIN.fullmatch(value) else json.dumps(value)
