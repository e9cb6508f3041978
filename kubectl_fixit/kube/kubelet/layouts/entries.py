"""Flags that are written as the keys of a YAML map."""

from collections.abc import Iterator
from functools import partial

from kubectl_fixit.kube.edits.documents import Document, Path
from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.traced import standing_for
from kubectl_fixit.kube.kubelet.flags import Flag


def entry_flags(document: Document, *path: str, name: str = "") -> Iterator[Flag]:
    """One flag for a scalar, or one for each item of a list. It is named for its key by default."""
    key, value = document.key(*path), document.get(*path)
    places: list[Path] = [(*path, at) for at in range(len(value))] if isinstance(value, list) else [path]
    for place in places:
        if chars := document.scalar(*place):
            name_chars = standing_for(name, key) if name else key[: len(path[-1].removesuffix("+"))]
            yield Flag(name_chars, chars, partial(_removals, document, place))


def _removals(document: Document, place: Path) -> Iterator[File]:
    yield document.without(*place)
