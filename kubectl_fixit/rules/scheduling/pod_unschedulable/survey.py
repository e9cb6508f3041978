"""What keeps a pod off each node. Nodes are counted by obstacle; only the closest gets its numbers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.pods import selected
from kubectl_fixit.kube.quantities import milli
from kubectl_fixit.kube.scheduling import (
    CORDON,
    Room,
    blocking_taints,
    host_ports,
    requests,
    required_terms,
    rooms,
    wants_node,
)
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Pod, PodSpec

NOT_SELECTED = "not matched by the node selector or affinity"
BESIDE_RIVAL = "already running a pod that its anti-affinity rules out"


class Survey(NamedTuple):
    blocked: dict[str, list[str]]  # Node names by the words that complete "3 nodes are ...".
    open: list[str]  # Nothing that is weighed here rules these out.
    closest: Room | None


class _Place(NamedTuple):
    """A room, with what every survey asks of it worked out once."""

    name: str
    room: Room
    taints: tuple[object, ...]  # Equal for nodes that turn the same pods away.
    free: dict[str, int]
    full: bool


def survey(evidence: Evidence, pod: Pod, spec: PodSpec) -> Survey:
    blocked: dict[str, list[str]] = defaultdict(list)
    needs, ports = sorted(requests(spec).items()), host_ports(spec)
    rivals = set(_rival_nodes(evidence, pod))
    picky = bool(spec.node_selector) or required_terms(spec) is not None
    by_taints: dict[tuple[object, ...], list[str]] = {}
    ranked: list[tuple[bool, int, float, str]] = []
    unblocked = []
    for name, room, taints, free, full in evidence.derived(_places):
        if picky and not wants_node(spec, room.node):
            blocked[NOT_SELECTED].append(name)
            continue
        if taints not in by_taints:
            by_taints[taints] = _taint_reasons(spec, room)
        reasons, shortfall = [*by_taints[taints], *(["at the pod limit"] if full else ())], 0.0
        for resource, amount in needs if free else ():
            if amount > (left := free.get(resource, 0)):
                reasons.append(f"short of {resource}")
                shortfall += 1 - left / amount
        if ports and any(wanted.clashes(held) for wanted in ports for held, _ in room.held_ports):
            reasons.append("using a host port that it needs")
        if name in rivals:
            reasons.append(BESIDE_RIVAL)
        if reasons:
            blocked[" and ".join(reasons)].append(name)
            ranked.append((bool(by_taints[taints]), len(reasons), shortfall, name))
        else:
            unblocked.append(name)
    return Survey(dict(blocked), unblocked, evidence.derived(rooms)[min(ranked)[-1]] if ranked else None)


def _taint_reasons(spec: PodSpec, room: Room) -> list[str]:
    taints = blocking_taints(spec, room.node)
    return ["cordoned" if taint == CORDON else f"tainted {taint}" for taint in taints[:2]]


def _places(evidence: Evidence) -> list[_Place]:
    places = []
    for name, room in evidence.derived(rooms).items():
        spec, allocatable = room.node.spec, room.node.status.allocatable
        free = {resource: room.free(resource) for resource in allocatable}
        full = "pods" in allocatable and len(room.pods) >= milli(allocatable["pods"]) // 1000
        places.append(_Place(name, room, (spec.unschedulable, *map(str, spec.taints)), free, full))
    return places


def _rival_nodes(evidence: Evidence, pod: Pod) -> Iterator[str]:
    """The nodes that the pod's own required anti-affinity rules out."""
    affinity = pod.spec.affinity.pod_anti_affinity if pod.spec.affinity else None
    nodes = evidence.derived(rooms)
    for term in affinity.required if affinity else ():
        domains = {
            nodes[rival.spec.node_name].node.metadata.labels.get(term.topology_key)
            for namespace in term.namespaces or (pod.namespace,)
            for rival in selected(evidence, namespace, term.label_selector)
            if rival.spec.node_name in nodes
        } - {None}
        yield from (
            name
            for name, room in nodes.items()
            if room.node.metadata.labels.get(term.topology_key) in domains
        )
