"""The kinds that make pods, seen alike: where the pod spec is, and how many pods there should be."""

from typing import NamedTuple

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records import KINDS
from kubectl_fixit.model.records.workloads import DaemonSet, Job, StatefulSet, Workload
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import UNKNOWN, Missing


class Replicas(NamedTuple):
    wanted: int
    existing: int
    updated: int
    ready: int


def pod_spec_pointer(kind: str) -> str:
    """The JSON pointer to the pod spec in a whole object of this kind."""
    return {"Pod": "/spec", "CronJob": "/spec/jobTemplate/spec/template/spec"}.get(
        kind, "/spec/template/spec"
    )


def workload_of(evidence: Evidence, ref: Ref) -> Workload | Missing:
    """UNKNOWN for what has no pod template of ours: a bare pod, a CronJob, a custom resource."""
    kind = None if ref.group else KINDS.get(ref.kind)
    if kind is None or not issubclass(kind, Workload):
        return UNKNOWN
    return evidence.get(kind, ref.name, ref.namespace)


def replicas_of(workload: Workload) -> Replicas:
    spec, status = workload.spec, workload.status
    if isinstance(workload, DaemonSet):
        # An unscheduled pod counts here too: it is "scheduled" as soon as it exists for a node.
        return Replicas(
            status.desired_number_scheduled,
            status.current_number_scheduled,
            status.updated_number_scheduled,
            status.number_ready,
        )
    if isinstance(workload, Job):
        started = min(1, status.active + status.succeeded + status.failed)
        return Replicas(0 if spec.suspend else 1, started, started, min(1, status.ready + status.succeeded))
    updated = status.replicas if workload.ref.kind == "ReplicaSet" else status.updated_replicas
    return Replicas(spec.replicas, status.replicas, updated, status.ready_replicas)


def updates_itself(workload: Workload) -> bool:
    """Whether the controller replaces every pod when the template changes."""
    if not isinstance(workload, DaemonSet | StatefulSet):
        return workload.ref.kind == "Deployment"
    strategy = workload.spec.update_strategy
    return strategy is None or not (
        strategy.type == "OnDelete" or (strategy.rolling_update and strategy.rolling_update.partition)
    )
