"""Whether a pod fits a node, worked out as the scheduler does, with the numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from kubectl_fixit.kube.pods import by_node
from kubectl_fixit.kube.quantities import milli, show
from kubectl_fixit.kube.selectors import has_labels, meets
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import Node, Taint
from kubectl_fixit.model.records.pods import Container, NodeSelectorTerm, Pod, PodSpec, Toleration

CORDON = Taint(key="node.kubernetes.io/unschedulable", effect="NoSchedule")


class Obstacle(NamedTuple):
    kind: Literal["selector", "taint", "pods", "port", "resource", "virtual"]
    text: str  # Completes "On node-1, ...".


class HostPort(NamedTuple):
    port: int
    protocol: str
    ip: str

    def clashes(self, other: "HostPort") -> bool:
        same_ip = self.ip == other.ip or "0.0.0.0" in (self.ip, other.ip)
        return same_ip and (self.port, self.protocol) == (other.port, other.protocol)


def requests(spec: PodSpec) -> Counter[str]:
    """What the scheduler reserves for a pod, in thousandths."""
    sidecars: Counter[str] = Counter()
    start_up: Counter[str] = Counter()
    for container in spec.init_containers:
        if container.restart_policy == "Always":
            sidecars += _requests(container)
        else:
            start_up |= sidecars + _requests(container)
    total = sum(map(_requests, spec.containers), sidecars) | start_up
    for resource, quantity in (spec.resources.requests if spec.resources else {}).items():
        total[resource] = milli(quantity)
    return total + Counter(
        {resource: milli(quantity) for resource, quantity in (spec.overhead or {}).items()}
    )


def _requests(container: Container) -> Counter[str]:
    # In a template, a limit alone has not yet been copied to the request.
    asked = container.resources.limits | container.resources.requests
    return Counter({resource: milli(quantity) for resource, quantity in asked.items()})


def host_ports(spec: PodSpec) -> list[HostPort]:
    sidecars = [container for container in spec.init_containers if container.restart_policy == "Always"]
    return [
        HostPort(port.host_port or port.container_port, port.protocol, port.host_ip or "0.0.0.0")
        for container in (*spec.containers, *sidecars)
        for port in container.ports
        if port.host_port or spec.host_network
    ]


def tolerates(tolerations: Sequence[Toleration], taint: Taint) -> bool:
    return any(
        toleration.effect in ("", taint.effect)
        and toleration.key in ("", taint.key)
        and (toleration.operator == "Exists" or (toleration.key != "" and toleration.value == taint.value))
        for toleration in tolerations
    )


def blocking_taints(spec: PodSpec, node: Node) -> list[Taint]:
    taints = [taint for taint in node.spec.taints if taint.effect in ("NoSchedule", "NoExecute")]
    if node.spec.unschedulable and CORDON not in taints:
        taints.append(CORDON)
    return [taint for taint in taints if not tolerates(spec.tolerations, taint)]


def required_terms(spec: PodSpec) -> Sequence[NodeSelectorTerm] | None:
    affinity = spec.affinity.node_affinity if spec.affinity else None
    return affinity.required.node_selector_terms if affinity and affinity.required else None


def wants_node(spec: PodSpec, node: Node) -> bool:
    """Whether the node selector and the required node affinity allow this node."""
    labels, terms = node.metadata.labels, required_terms(spec)
    return has_labels(labels, spec.node_selector) and (
        terms is None
        or any(
            (term.match_expressions or term.match_fields)
            and all(meets(labels, requirement) for requirement in term.match_expressions)
            and all(meets({"metadata.name": node.name}, requirement) for requirement in term.match_fields)
            for term in terms
        )
    )


def target_node(pod: Pod) -> str:
    """The node that a DaemonSet's pod is for, bound or not."""
    for term in required_terms(pod.spec) or ():
        for requirement in term.match_fields:
            if requirement.key == "metadata.name" and requirement.operator == "In" and requirement.values:
                return requirement.values[0]
    return pod.spec.node_name


@dataclass(frozen=True)
class Room:
    """A node and the pods that take up room on it. Pod affinity, spread and volumes are not weighed."""

    node: Node
    pods: Sequence[Pod]

    @cached_property
    def used(self) -> Counter[str]:
        used: Counter[str] = Counter()
        for pod in self.pods:
            spec = pod.spec
            if spec.init_containers or spec.resources or spec.overhead:
                used.update(requests(spec))
                continue
            for container in spec.containers:  # The usual pod, added up without a Counter of its own.
                for resource, quantity in (container.resources.limits | container.resources.requests).items():
                    used[resource] += milli(quantity)
        return used

    @cached_property
    def held_ports(self) -> list[tuple[HostPort, Pod]]:
        return [(port, pod) for pod in self.pods for port in host_ports(pod.spec)]

    def free(self, resource: str) -> int:
        return milli(self.node.status.allocatable.get(resource, 0)) - self.used[resource]

    def without(self, *leaving: Pod) -> "Room":
        return Room(self.node, [pod for pod in self.pods if all(pod is not other for other in leaving)])

    def fits(self, spec: PodSpec) -> bool:
        return next(self.obstacles(spec), None) is None

    def obstacles(self, spec: PodSpec) -> Iterator[Obstacle]:
        """Cheapest first, so take only as many as needed."""
        if not wants_node(spec, self.node):
            yield Obstacle("selector", "the node selector or affinity does not match")
        for taint in blocking_taints(spec, self.node):
            text = "the node is cordoned" if taint == CORDON else f"the taint {taint} is not tolerated"
            yield Obstacle("taint", text)
        if not self.node.status.allocatable:
            return
        allowed = milli(self.node.status.allocatable.get("pods", 0)) // 1000
        if len(self.pods) >= allowed:
            yield Obstacle("pods", f"the node runs {len(self.pods)} of its {allowed} allowed pods")
        for wanted in host_ports(spec):
            for held, pod in self.held_ports:
                if wanted.clashes(held):
                    yield Obstacle(
                        "port", f"host port {wanted.port}/{wanted.protocol} is held by {pod.ref.path}"
                    )
        for resource, amount in sorted(requests(spec).items()):
            if amount > (free := self.free(resource)):
                total = show(resource, free + self.used[resource])
                yield Obstacle(
                    "resource",
                    f"the pod requests {show(resource, amount)} {resource}, "
                    f"and {show(resource, max(free, 0))} of {total} is free",
                )


def rooms(evidence: Evidence) -> dict[str, Room]:
    """Every node's room, in name order. Use as `evidence.derived(rooms)`."""
    pods = evidence.derived(by_node)
    nodes = sorted(evidence.all(Node), key=lambda node: node.name)
    return {node.name: Room(node, pods.get(node.name, [])) for node in nodes}
