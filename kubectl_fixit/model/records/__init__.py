"""Slim typed records, one class per kind. A new class with an `API` is a new kind: nothing lists them."""

from collections.abc import Iterator
from functools import cache

from kubectl_fixit.model.records import cluster, extensions, network, pods, storage, workloads
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.ref import Json, Ref


def _kinds() -> Iterator[type[Record]]:
    for module in (cluster, extensions, network, pods, storage, workloads):
        for member in vars(module).values():
            if isinstance(member, type) and issubclass(member, Record) and hasattr(member, "API"):
                yield member


KINDS: dict[str, type[Record]] = {kind.__name__: kind for kind in _kinds()}


def group_of(api_version: str) -> str:
    return api_version.rpartition("/")[0]


@cache
def kind_of(kind: str, api_version: str) -> type[Record] | None:
    """The record type for an object; None for a namesake in another group, such as Knative's Service."""
    known = KINDS.get(kind)
    if known is None or not api_version:
        return known
    return known if group_of(api_version) in {group_of(version) for version in known.API.versions} else None


def kind_named(word: str) -> type[Record] | None:
    """The kind that kubectl means by `deploy`, `Deployment` or `deployments.apps`."""
    name = word.lower().partition(".")[0]
    for kind in KINDS.values():
        if name in (kind.__name__.lower(), kind.API.plural, *kind.API.aliases):
            return kind
    return None


def ref_of(raw: Json) -> Ref:
    api_version, metadata = raw.get("apiVersion", ""), raw["metadata"]
    group = "" if kind_of(raw["kind"], api_version) else group_of(api_version)
    return Ref(raw["kind"], metadata.get("name", ""), metadata.get("namespace", ""), group)
