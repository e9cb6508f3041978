"""Our own stored files, plans and run records: written whole or not at all, and read with care."""

import errno
import json
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.run import API_VERSION

T = TypeVar("T")

_LARGEST = 256 * 1024 * 1024


def write_document(path: Path, document: object) -> None:
    """Mode 0600, and on the disk when this returns. Raises OSError."""
    path = path.resolve()
    if path.exists() and not path.is_file():  # The rename below would replace a device or a pipe.
        raise OSError(errno.EINVAL, "it is not a regular file")
    data = msgspec.json.format(msgspec.json.encode(document)) + b"\n"
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def read_document(path: Path, kind: type[T]) -> T:
    noun = kind.__name__.lower()
    hint = f"Pass a {noun} file just as kubectl fixit wrote it."
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_LARGEST))  # Unlike msgspec, it takes a BOM and UTF-16.
    except OSError as error:
        raise FixitError(f"Cannot read the {noun} {path}: {error.strerror}.", "Check the path.") from error
    except (ValueError, RecursionError) as error:
        raise FixitError(f"{path} is not a {noun}: it is not valid JSON ({error}).", hint) from error
    if not isinstance(content, dict) or content.get("kind") != kind.__name__:
        raise FixitError(f"{path} is not a {noun}: its kind is not {kind.__name__}.", hint)
    if content.get("apiVersion") != API_VERSION:
        raise FixitError(
            f"{path} has the format {content.get('apiVersion')}, and this release reads {API_VERSION}.",
            "Upgrade: kubectl krew upgrade fixit",
        )
    try:
        return msgspec.convert(content, kind)
    except msgspec.ValidationError as error:
        raise FixitError(f"The {noun} {path} is damaged: {error}.", hint) from error
