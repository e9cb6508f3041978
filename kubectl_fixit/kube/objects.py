"""Whole objects as JSON: comparing them, and stripping what the server added."""

import copy
import hashlib
import json
import re
from typing import Any

from jsonpointer import JsonPointer

from kubectl_fixit.model.ref import Json

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"

_SERVER_METADATA = (
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
    "selfLink",
)
_SYSTEM_ANNOTATION = re.compile(r"(^|\.)(kubernetes|k8s)\.io/")


def pointer(*parts: str | int) -> str:
    """A JSON pointer, with the slashes of label and annotation keys escaped."""
    return str(JsonPointer.from_parts(parts).path)


def value_at(raw: Any, path: str) -> Any:
    return JsonPointer(path).resolve(raw, None)


def maps_at(raw: Any, path: str) -> list[tuple[str, Json]]:
    """The maps in a list, each with its pointer. Whatever else an edited dump holds there is passed over."""
    items = value_at(raw, path)
    found = enumerate(items) if isinstance(items, list) else ()
    return [(f"{path}/{index}", item) for index, item in found if isinstance(item, dict)]


def set_value(raw: Json, path: str, value: Any) -> None:
    """Set one field in place, making the maps above it; None removes it."""
    *parents, last = JsonPointer(path).parts
    here: Any = raw
    for part in parents:
        if isinstance(here, dict) and here.get(part) is None:
            if value is None:
                return
            here[part] = {}
        here = here[int(part) if isinstance(here, list) else part]
    if isinstance(here, list):
        here[int(last)] = copy.deepcopy(value)
    elif value is None:
        here.pop(last, None)
    else:
        here[last] = copy.deepcopy(value)


def contains(live: Any, wanted: Any) -> bool:
    """Whether `live` is `wanted`, but for defaults that a server added and empty values that it dropped."""
    if isinstance(wanted, dict) and isinstance(live, dict):
        return all(value is None or contains(live.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(live, list):
        return len(live) == len(wanted) and all(map(contains, live, wanted))
    return bool(live == wanted or (live is None and not wanted) or (wanted is None and live in ({}, [])))


def as_manifest(raw: Json) -> Json:
    """A copy without status and the metadata that the server owns: what a create would send."""
    manifest = copy.deepcopy({key: value for key, value in raw.items() if key != "status"})
    for key in _SERVER_METADATA:
        manifest["metadata"].pop(key, None)
    return manifest


def fingerprint(raw: Json) -> str:
    """A hash of what people edit. Status, finalizers and controllers' bookkeeping do not change it."""
    metadata = raw["metadata"]
    content = {key: value for key, value in raw.items() if key not in ("apiVersion", "metadata", "status")}
    content["labels"] = metadata.get("labels") or {}
    if raw.get("kind") != "Node":  # Network and storage agents keep their state in a Node's annotations.
        annotations = metadata.get("annotations") or {}
        content["annotations"] = {k: v for k, v in annotations.items() if not _SYSTEM_ANNOTATION.search(k)}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
