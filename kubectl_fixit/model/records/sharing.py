"""Keeping one copy of what a controller's pods have in common."""

from typing import TypeVar

from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.pods import Pod, PodSpec

R = TypeVar("R", bound=Record)

_IN_METADATA = ("namespace", "labels", "annotations", "owner_references")
_IN_SPEC = tuple(name for name in PodSpec.__struct_fields__ if name != "node_name")


class Sharing:
    """Lists are in name order, so a pod's siblings are its neighbours and one look back is enough."""

    def __init__(self) -> None:
        self._last = Pod()

    def applied_to(self, records: list[R]) -> list[R]:
        for record in records:
            if isinstance(record, Pod):
                _share(record.metadata, self._last.metadata, _IN_METADATA)
                _share(record.spec, self._last.spec, _IN_SPEC)
                self._last = record
        return records


def _share(part: object, earlier: object, fields: tuple[str, ...]) -> None:
    for name in fields:
        if getattr(part, name) == (kept := getattr(earlier, name)):
            setattr(part, name, kept)
