"""What one command is connected to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property

from kubectl_fixit.access.api import Api
from kubectl_fixit.access.node import Hosts
from kubectl_fixit.access.store import Store
from kubectl_fixit.model.errors import RefusedError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.run import ClusterId


@dataclass
class Session:
    first: Evidence  # As read at the start. Nothing is written on its word alone.
    api: Api | None
    hosts: Hosts
    store: Store
    namespace: str  # From -n, else the context's.
    timeout: float
    progress: Callable[[str], None]
    notes: list[str] = field(default_factory=list)
    unreached: Sequence[str] = ()  # Why each node that was asked for could not be reached.

    def fresh(self, values: Mapping[str, str] | None = None, machines: Iterable[Machine] = ()) -> Evidence:
        """Evidence that has read nothing yet. `machines` replaces the nodes of the command line."""
        given = self.first.given if values is None else replace(self.first.given, values=values)
        hosts = [self.hosts.reach(machine) for machine in machines] or self.first.hosts
        return Evidence(self.first.source, self.first.logs, hosts, given)

    def need_api(self) -> Api:
        if self.api is None:
            raise RefusedError(
                "This changes a cluster, and none is connected.", "Check --kubeconfig and --context."
            )
        return self.api

    @cached_property
    def cluster(self) -> ClusterId | None:
        if self.api is None:
            return None
        connection = self.api.connection
        for namespace in ("kube-system", self.namespace):
            if uid := self._uid_of(namespace):
                return ClusterId(connection.context.name, connection.server, namespace, uid)
        return ClusterId(connection.context.name, connection.server)

    def is_at(self, other: ClusterId | None) -> bool:
        if self.cluster is None or other is None:
            return False
        return (
            self._uid_of(other.namespace) == other.uid if other.uid else other.server == self.cluster.server
        )

    def locked(self) -> AbstractContextManager[None]:
        target = (self.cluster.uid or self.cluster.server) if self.cluster else "nodes"
        return self.store.locked(
            target, self.timeout, lambda: self.progress("Waiting for another run to end")
        )

    def _uid_of(self, namespace: str) -> str:
        raw = self.first.raw(Ref("Namespace", namespace))
        return str(raw["metadata"]["uid"]) if raw else ""
