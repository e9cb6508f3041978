"""Reads `-f` files and folders into a source of objects."""

import gc
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kubectl_fixit.access.dumps.documents import HOW_TO_DUMP, Document, PodLog, split
from kubectl_fixit.access.dumps.objects import objects_in
from kubectl_fixit.access.dumps.source import Dump
from kubectl_fixit.access.text import STDIN, Buffer, display_name, read_whole
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.source import Source

MAX_BYTES = 4 << 30

_OBJECT_FILE = re.compile(r"\.(?:json|ya?ml)(?:\.gz)?$", re.IGNORECASE)
_OBJECT_WORDS = re.compile(rb"apiVersion|serverVersion")
_CLUSTER_INFO_LOG = re.compile(r"([^/]+)/([^/]+)/logs\.txt$")
_MUST_GATHER_LOG = re.compile(r"namespaces/([^/]+)/pods/([^/]+)/([^/]+)/[^/]+/logs/(current|previous)\.log$")


def read_dumps(paths: Sequence[str], default_namespace: str) -> Source:
    """`-` is standard input. An object with no namespace is put in `default_namespace`."""
    dump = Dump()
    with _collector_paused():
        for path in paths:
            if path != STDIN and os.path.isdir(path):  # noqa: PTH112 (Path would take "" for this folder)
                _read_folder(dump, path, default_namespace)
            else:
                _read_file(dump, path, default_namespace)
    return dump


@contextmanager
def _collector_paused() -> Iterator[None]:
    """It would walk the growing heap of records again and again, and find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_file(dump: Dump, path: str, namespace: str) -> None:
    text, name = read_whole(path, MAX_BYTES), display_name(path)
    if not re.search(rb"\S", text):
        raise FixitError(f"{name} is empty", f"Check the command that wrote it. {HOW_TO_DUMP}")
    if not _read_text(dump, text, name, namespace):
        raise FixitError(f"{name} holds no Kubernetes objects", f"{HOW_TO_DUMP} Give logs to --log.")


def _read_folder(dump: Dump, folder: str, namespace: str) -> None:
    """Support bundles hold all sorts of files. Those that cannot be objects are passed over."""
    found = False
    for path in _files_under(folder):
        if _OBJECT_FILE.search(path.name):
            text = read_whole(str(path), MAX_BYTES)
            if _OBJECT_WORDS.search(text):
                found |= _read_text(dump, text, str(path), namespace)
        elif log := _log_at(path):
            dump.add_log(log)
    if not found:
        raise FixitError(f"no .yaml or .json file under {folder} holds Kubernetes objects", HOW_TO_DUMP)


def _files_under(folder: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FixitError(f"cannot read {error.filename}: {error.strerror}", "Check its permissions.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.is_file())


def _log_at(path: Path) -> PodLog | None:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError:
            return b""

    where = path.absolute().as_posix()
    if found := _MUST_GATHER_LOG.search(where):
        return PodLog(found[1], found[2], found[3], found[4] == "previous", read)
    if found := _CLUSTER_INFO_LOG.search(where):
        return PodLog(found[1], found[2], "", False, read)
    return None


def _read_text(dump: Dump, text: Buffer, name: str, namespace: str) -> bool:
    """Whether the text held anything from Kubernetes, if only an empty list."""
    found = False
    for part in split(text, name):
        if isinstance(part, Document):
            for each in objects_in(part, namespace):
                dump.add(each)
                found = True
        else:
            dump.add_log(part)
    return found
