"""A machine's files as text, with planned changes laid over them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from posixpath import join, split
from typing import NamedTuple

from kubectl_fixit.model.host import Host
from kubectl_fixit.model.steps import WriteFile


class EditError(Exception):
    """A change cannot be made safely. The message says why, to the user."""


class File(NamedTuple):
    """Bytes that are not UTF-8 are kept as lone surrogates, so the text encodes back exactly."""

    path: str
    text: str

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def where(self, offset: int) -> str:
        line = self.text.count("\n", 0, offset) + 1
        return f"{self.path}:{line}"

    def spliced(self, start: int, end: int, text: str = "") -> "File":
        return File(self.path, self.text[:start] + text + self.text[end:])

    def with_line(self, line: str) -> "File":
        """With one more line. A file that had no final line end still has none."""
        if not self.text or self.text.endswith("\n"):
            return File(self.path, self.text + line + self.newline)
        return File(self.path, self.text + self.newline + line)


@dataclass(frozen=True)
class Files:
    """Each file and folder is read from the machine once."""

    host: Host
    edited: tuple[File, ...] = ()
    _bytes: dict[str, bytes | None] = field(default_factory=dict, repr=False)
    _names: dict[str, list[str]] = field(default_factory=dict, repr=False)

    def read(self, path: str) -> File | None:
        if planned := next((file for file in self.edited if file.path == path), None):
            return planned
        if path not in self._bytes:
            self._bytes[path] = self.host.read(path)
        content = self._bytes[path]
        return None if content is None else File(path, content.decode(errors="surrogateescape"))

    def text(self, path: str) -> str:
        file = self.read(path)
        return file.text if file else ""

    def names(self, folder: str) -> list[str]:
        if folder not in self._names:
            self._names[folder] = self.host.list_dir(folder)
        return self._names[folder]

    def matching(self, pattern: str) -> Iterator[File]:
        """The files that a shell pattern names, in order."""
        return filter(None, map(self.read, self._paths(pattern)))

    def with_file(self, file: File) -> "Files":
        return replace(self, edited=(*(each for each in self.edited if each.path != file.path), file))

    def writes(self) -> list[WriteFile]:
        """The steps that make the planned changes."""
        untouched = replace(self, edited=())
        return [
            WriteFile(
                name=f"edit {file.path}",
                machine=self.host.machine,
                path=file.path,
                before=self._bytes[file.path],
                after=file.text.encode(errors="surrogateescape"),
            )
            for file in sorted(self.edited)
            if file != untouched.read(file.path)
        ]

    def _paths(self, pattern: str) -> list[str]:
        if not set(pattern) & set("*?["):
            return [pattern]
        parent, last = split(pattern)
        return [
            join(folder, name)
            for folder in self._paths(parent)
            for name in self.names(folder)
            if fnmatchcase(name, last) and (last.startswith(".") or not name.startswith("."))
        ]
