"""The nodes on which a DaemonSet has no pod, and what is in the way on each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kubectl_fixit.conditions.placement import runs_on
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.scheduling import Obstacle, Room, rooms, target_node
from kubectl_fixit.kube.selectors import as_text
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import Wait

POD_LIMIT = re.compile(r"Too many pods|Insufficient pods")
_FARGATE = "eks.amazonaws.com/compute-type=fargate"
_PER_POD_LABELS = (
    "controller-revision-hash",
    "pod-template-generation",
    "statefulset.kubernetes.io/pod-name",
    "apps.kubernetes.io/pod-index",
)


@dataclass(frozen=True)
class Gap:
    node: str
    pod: Pod
    room: Room | None  # None if the node, or not all of its pods, could be read.
    obstacles: list[Obstacle]
    said: str  # By the scheduler, of all nodes.


def gaps_by_daemon(evidence: Evidence) -> dict[Ref, list[Gap]]:
    gaps: dict[Ref, list[Gap]] = defaultdict(list)
    for pod in evidence.all(Pod):
        if pod.spec.node_name or pod.status.phase != "Pending" or pod.deleting or pod.spec.scheduling_gates:
            continue
        owner = pod.controller
        if owner and owner.kind == "DaemonSet" and evidence.has_lasted(pod.metadata.creation_timestamp):
            gaps[Ref("DaemonSet", owner.name, pod.namespace)] += _gap(evidence, pod)
    return {ref: sorted(each, key=lambda gap: gap.node) for ref, each in gaps.items() if each}


def _gap(evidence: Evidence, pod: Pod) -> Iterator[Gap]:
    name = target_node(pod)
    room = evidence.derived(rooms).get(name)
    leaving = evidence.all(Node).complete if room is None else room.node.deleting
    if leaving or pod.status.nominated_node_name:  # Its node is going, or room is being made already.
        return
    said = _scheduler_says(evidence, pod)
    if label := _virtual_label(name, room):
        yield Gap(name, pod, None, [Obstacle("virtual", f"a node with {label} runs no DaemonSet pods")], said)
        return
    counted = room is not None and (evidence.all(Pod).complete or not evidence.source.live)
    obstacles = list(room.obstacles(pod.spec)) if room and counted else []
    if not obstacles and POD_LIMIT.search(said) and not (room and evidence.all(Pod).complete):
        allowed = room.node.status.allocatable.get("pods") if room else None
        limit = f"limit of {allowed} pods" if allowed else "pod limit"
        yield Gap(
            name, pod, None, [Obstacle("pods", f"the node is at its {limit}, going by the scheduler")], said
        )
    elif obstacles or said or evidence.source.live:
        yield Gap(name, pod, room if counted else None, obstacles, said)


def _virtual_label(name: str, room: Room | None) -> str:
    """The label that marks a node with no machine of its own, on which no eviction makes room."""
    if room is None:
        return _FARGATE if name.startswith("fargate-") else ""
    labels = map("=".join, room.node.metadata.labels.items())
    return next((label for label in labels if label in (_FARGATE, "type=virtual-kubelet")), "")


def _scheduler_says(evidence: Evidence, pod: Pod) -> str:
    condition = pod.status.condition("PodScheduled")
    message = condition.message if condition else ""
    message = message or next(
        (event.message for event in warnings_about(evidence, pod, "FailedScheduling")), ""
    )
    return message.partition("preemption:")[0].strip()


def shared_labels(labels: dict[str, str]) -> dict[str, str]:
    """Those that a pod's future siblings will have too."""
    return {key: value for key, value in labels.items() if key not in _PER_POD_LABELS}


def pod_arrives(daemon: Ref, node: str, labels: dict[str, str]) -> Wait:
    condition = runs_on.of(daemon, node=node, labels=as_text(shared_labels(labels)))
    return Wait(name=f"the {daemon.name} pod is bound to {node}", condition=condition)


def pod_from(workload: Json) -> Json:
    """The pod that a controller would ask for, for a dry run."""
    template, metadata = workload["spec"]["template"], workload["metadata"]
    own = {
        key: value for key in ("labels", "annotations") if (value := value_at(template, f"/metadata/{key}"))
    }
    names = {"generateName": f"{metadata['name']}-", "namespace": metadata["namespace"]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": own | names, "spec": dict(template["spec"])}
