"""Building a fix's steps from whole objects. `flow` is any of the fields that all steps share."""

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from kubectl_fixit.kube.objects import as_manifest, fingerprint, pointer, set_value, value_at
from kubectl_fixit.model.records import ref_of
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.steps import Change, Create, Delete, Patch

_Path = tuple[str | int, ...]


def edit(name: str, raw: Json, change: Callable[[Json], object], **flow: Any) -> Patch:
    """The patch that does to the live object what `change` does to a copy of `raw`."""
    after = copy.deepcopy(raw)
    change(after)
    relies_on: Json = {}
    changes = tuple(_differences(raw, after, (), relies_on))
    return Patch(name=name, target=ref_of(raw), uid=uid_of(raw), changes=changes, relies_on=relies_on, **flow)


def patch(name: str, raw: Json, values: Mapping[str, Any], **flow: Any) -> Patch:
    """The patch that gives these JSON pointers these values; None removes a field."""

    def change(after: Json) -> None:
        for path, value in values.items():
            set_value(after, path, value)

    return edit(name, raw, change, **flow)


def create(name: str, raw: Json, **flow: Any) -> Create:
    return Create(name=name, target=ref_of(raw), body=as_manifest(raw), **flow)


def delete(name: str, raw: Json, **flow: Any) -> Delete:
    """Deletes this very object, unless someone has edited it since."""
    return Delete(name=name, target=ref_of(raw), uid=uid_of(raw), fingerprint=fingerprint(raw), **flow)


def delete_created(name: str, step: Create, **flow: Any) -> Delete:
    """Deletes what `step` made, unless someone has edited it since."""
    return Delete(name=name, target=step.target, **flow)


def uid_of(raw: Json) -> str:
    return str(value_at(raw, "/metadata/uid") or "")


def _differences(before: Any, after: Any, path: _Path, relies_on: Json) -> Iterator[Change]:
    """The smallest fields that differ, so that edits to their neighbours survive a fix and its undo."""
    if before == after:
        return
    if before is None and path[-1:] in (("annotations",), ("labels",)):
        before = {}
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted({*before, *after}):
            yield from _differences(before.get(key), after.get(key), (*path, key), relies_on)
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            name = old.get("name") if isinstance(old, dict) else None
            if old != new and name and isinstance(new, dict) and name == new.get("name"):
                relies_on[pointer(*path, index, "name")] = old["name"]
            yield from _differences(old, new, (*path, index), relies_on)
    else:
        yield Change(pointer(*path), before, after)
