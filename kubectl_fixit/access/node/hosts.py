"""The machines that one command reaches, and the promise to let go of them."""

import contextlib
import functools
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import structs

from kubectl_fixit.access.node.base import WritableHost
from kubectl_fixit.access.node.identity import node_name
from kubectl_fixit.access.node.pod import NodePod
from kubectl_fixit.access.node.process import local_session, ssh_session
from kubectl_fixit.access.node.running import RunningHost
from kubectl_fixit.access.node.shell import Session, Shell
from kubectl_fixit.access.node.tree import TreeHost
from kubectl_fixit.model.errors import HostError, RefusedError
from kubectl_fixit.model.host import Host, Machine
from kubectl_fixit.model.records.cluster import Node

if TYPE_CHECKING:
    from kubectl_fixit.access.api import Api

_PARALLEL_LOGINS = 8  # A jump host starts to drop logins at ten.


class NodeRequest(NamedTuple):
    route: Literal["node-root", "ssh", "node"]
    address: str


class Hosts:
    """A context manager: leaving it closes every connection and deletes every pod."""

    def __init__(
        self,
        api: "Api | None",
        pod_image: str,
        nodes: Callable[[], Sequence[Node]],
        confirm_pods: Callable[[Sequence[str]], None] = lambda names: None,
    ) -> None:
        """`confirm_pods` is given the nodes that are about to get a pod, and raises to forbid it."""
        self._confirm_pods = confirm_pods
        self._api = api
        self._pod_image = pod_image
        self._nodes = functools.cache(nodes)
        self._reached: dict[NodeRequest, WritableHost] = {}
        self._cleanup = contextlib.ExitStack()
        self._closing = threading.Event()

    def __enter__(self) -> "Hosts":
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._cleanup.close()

    def open(self, requests: Sequence[NodeRequest]) -> tuple[list[Host], list[HostError]]:
        """Reach them side by side. One that cannot be reached does not stop the others."""
        if not requests:
            return [], []
        self._confirm(requests)
        self._nodes()
        pool = ThreadPoolExecutor(_PARALLEL_LOGINS)
        try:
            outcomes = list(pool.map(self._try_to_open, dict.fromkeys(requests)))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        hosts: dict[str, Host] = {}
        errors = []
        for outcome in outcomes:
            if isinstance(outcome, HostError):
                errors.append(outcome)
            elif clash := _clash(hosts.setdefault(outcome.machine.name, outcome).machine, outcome.machine):
                errors.append(clash)
        return list(hosts.values()), errors

    def reach(self, machine: Machine) -> WritableHost:
        """The machine of a plan or a run. One that this command reached by another route will do."""
        for host in self._reached.values():
            if machine.machine_id and _key(host.machine) == _key(machine):
                return host
        request = NodeRequest(machine.route, machine.address)
        self._confirm([request])
        host = self._open(request)
        found = host.machine
        # Without the cluster, a Node's name cannot be told from its machine.
        same_name = not (self._nodes() or machine.machine_id == "") or machine.name == found.name
        if found.machine_id != machine.machine_id or not (
            same_name or machine.name == host.identity().hostname
        ):
            raise RefusedError(
                f"{machine.flag} now reaches {_describe(found)}, not {_describe(machine)}",
                "Nothing was changed there. Name the right machine with --ssh, --node or --node-root.",
            )
        return host

    def _confirm(self, requests: Sequence[NodeRequest]) -> None:
        names = [each.address for each in requests if each.route == "node" and each not in self._reached]
        if names and self._api:
            self._confirm_pods(names)

    def _try_to_open(self, request: NodeRequest) -> WritableHost | HostError:
        try:
            return self._open(request)
        except HostError as error:
            return error

    def _open(self, request: NodeRequest) -> WritableHost:
        if request.route == "node-root":
            request = NodeRequest("node-root", str(Path(request.address).resolve()))
        if request not in self._reached:
            host = self._connect(request)
            identity = host.identity()
            name = node_name(host.machine, identity, self._nodes())
            host.machine = structs.replace(host.machine, name=name, machine_id=identity.machine_id)
            self._reached[request] = host
        return self._reached[request]

    def _connect(self, request: NodeRequest) -> WritableHost:
        route, address = request
        if route == "node-root" and address != "/":
            return TreeHost(Path(address))
        shell = Shell("this machine" if route == "node-root" else address, self._session_maker(request))
        self._cleanup.callback(shell.close)
        return RunningHost(Machine(route, address, name=shell.label), shell)

    def _session_maker(self, request: NodeRequest) -> Callable[[], Session]:
        if request.route == "node-root":
            return local_session
        if request.route == "ssh":
            return functools.partial(ssh_session, request.address)
        if self._api is None:
            raise HostError(f"--node {request.address} needs a live cluster", "Use --ssh or --node-root.")
        pod = NodePod(self._api, request.address, self._pod_image, self._closing)
        self._cleanup.callback(pod.delete)
        pod.start()
        return pod.session


def _key(machine: Machine) -> tuple[str, str, bool]:
    return machine.machine_id, machine.name, machine.running


def _clash(first: Machine, other: Machine) -> HostError | None:
    """One machine named twice is harmless. Two machines with one name would share their findings."""
    if first == other or (first.machine_id and _key(first) == _key(other)):
        return None
    return HostError(
        f"{first.flag} and {other.flag} are both called {first.name}", "Check them one at a time."
    )


def _describe(machine: Machine) -> str:
    return f"{machine.name} (machine id {machine.machine_id or 'unknown'})"
