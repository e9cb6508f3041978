"""Where objects come from: a cluster, a dump, or nowhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from enum import Enum
from typing import Generic, Literal, TypeVar

from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.version import Version

R = TypeVar("R", bound=Record)
R_co = TypeVar("R_co", bound=Record, covariant=True)


class Missing(Enum):
    """Why a lookup has no object. Both are false, so `if service := evidence.get(...)` reads well."""

    ABSENT = "absent"
    UNKNOWN = "unknown"

    def __bool__(self) -> Literal[False]:
        return False


ABSENT = Missing.ABSENT
UNKNOWN = Missing.UNKNOWN


@dataclass(frozen=True)
class Listing(Generic[R_co]):
    """The objects of one kind that could be read, and how far their absence can be trusted."""

    items: Sequence[R_co] = ()
    read: bool = False  # Something was read, if only part of the cluster or a dump.
    complete: bool = False  # All that was asked for was read: what is not here does not exist.
    namespaces: frozenset[str] = frozenset()  # Otherwise, the namespaces that were read whole.
    problem: str = ""  # Why it is not complete; empty for a dump that holds the kind.

    def __iter__(self) -> Iterator[R_co]:
        return iter(self.items)

    def covers(self, namespace: str) -> bool:
        return self.complete or namespace in self.namespaces


class Source:
    """Knows nothing: the source when there is only a log or a node. Others override what they know."""

    live = False
    version: Version | None = None  # The API server's.

    def now(self) -> datetime | None:
        """The server's clock, or the newest timestamp of a dump."""
        return None

    def list(self, kind: type[R], namespace: str = "", labels: str = "", fields: str = "") -> Listing[R]:
        """The selectors only save work: a source may ignore them."""
        return Listing(problem="no cluster or dump was read")

    def fetch(self, ref: Ref) -> Json | Missing:
        """One whole object, with its apiVersion and kind. Of a Secret, only the names of its keys."""
        return UNKNOWN

    def list_custom(self, resource: str, namespace: str) -> Sequence[Json] | None:
        """Whole objects of a resource with no record type, named as `widgets.example.com`."""
        return None

    def pod_log(self, pod: Ref, container: str, previous: bool) -> str | None:
        """The last lines of a container's log."""
        return None

    def kubelet_config(self, node: str) -> Json | None:
        """The KubeletConfiguration that a node's kubelet runs with."""
        return None

    def try_create(self, raw: Json) -> str | Missing | None:
        """Why the server would refuse this object; None if it would not; UNKNOWN with no dry run."""
        return UNKNOWN


def utc_now() -> datetime:
    return datetime.now(timezone.utc)
