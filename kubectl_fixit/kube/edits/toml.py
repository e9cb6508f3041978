"""TOML files. tomlkit says what a text means; edits splice it, and are checked by that."""

import copy
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kubectl_fixit.kube.edits.files import EditError, File
from kubectl_fixit.kube.edits.traced import without_lines
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.ref import Json


def parse_toml(file: File) -> Json:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        return tomlkit.parse(file.text.removeprefix("\ufeff")).unwrap()
    except TOMLKitError as error:
        raise HostError(f"{file.path} is not valid TOML: {error}", "Correct that file.") from error


def key_place(file: File, key: str) -> str:
    found = re.search(rf"^\ufeff?[ \t]*{re.escape(key)}[ \t]*=", file.text, re.MULTILINE)
    return file.where(found.start()) if found else file.path


def without_item(file: File, key: str, item: str) -> File:
    """Without one string of a top-level array."""
    wanted = parse_toml(file)
    wanted[key].remove(item)
    quoted = rf"""(["']){re.escape(item)}\1"""

    def attempts() -> Iterator[File]:
        for found in re.finditer(rf"^[ \t]*{quoted},?[ \t]*\r?$", file.text, re.MULTILINE):
            yield without_lines(file, found.start(), found.start())
        for pattern in (rf"{quoted}\s*,[ \t]*", rf",[ \t]*{quoted}", quoted):
            yield from (file.spliced(*found.span()) for found in re.finditer(pattern, file.text))

    return _first_meaning(wanted, attempts(), key, file)


def with_true(file: File, *path: str) -> File:
    """With true in place of the false at this path."""
    wanted = copy.deepcopy(parse_toml(file))
    table: Any = wanted
    for part in path[:-1]:
        table = table[part]
    table[path[-1]] = True
    found = re.finditer(rf"{re.escape(path[-1])}[\"']?\s*=\s*(false)", file.text)
    return _first_meaning(wanted, (file.spliced(*each.span(1), "true") for each in found), path[-1], file)


def _first_meaning(wanted: Json, attempts: Iterator[File], key: str, original: File) -> File:
    for file in attempts:
        with suppress(HostError):
            if parse_toml(file) == wanted:
                return file
    raise EditError(f"{key} in {original.path} is written in a way that cannot be edited safely")
