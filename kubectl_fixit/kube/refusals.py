"""Workloads whose controllers are refused when they create pods."""

from datetime import datetime

from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.pods import selected, top_owner
from kubectl_fixit.kube.workloads import replicas_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, Job, StatefulSet, Workload
from kubectl_fixit.model.ref import Ref

CREATING_KINDS = (Deployment, StatefulSet, DaemonSet, Job)


def refused_workloads(evidence: Evidence) -> dict[Ref, str]:
    """The server's words, by `top_owner`. Use as `evidence.derived(refused_workloads)`."""
    refused: dict[Ref, str] = {}
    for kind in CREATING_KINDS:
        for workload in evidence.all(kind):
            if _lacks_pods(evidence, workload) and (message := _refusal(evidence, workload)):
                owner = top_owner(evidence, workload) if isinstance(workload, Job) else workload.ref
                refused.setdefault(owner, message)
    return dict(sorted(refused.items()))


def _lacks_pods(evidence: Evidence, workload: Workload) -> bool:
    status = workload.status
    if workload.deleting or not workload.metadata.uid:
        return False
    if isinstance(workload, Deployment):
        return status.is_true("ReplicaFailure") and workload.spec.replicas > 0
    if isinstance(workload, Job):
        finished = status.is_true("Complete") or status.is_true("Failed")
        return not (finished or status.active or workload.spec.suspend)
    replicas = replicas_of(workload)
    if isinstance(workload, DaemonSet) and not replicas.existing and not evidence.source.live:
        return True  # A dump may lack the generations, and its events cost nothing.
    # Older controllers write no status at all while they are refused.
    return replicas.existing < replicas.wanted or status.observed_generation < workload.metadata.generation


def _refusal(evidence: Evidence, workload: Workload) -> str:
    pods = selected(evidence, workload.namespace, workload.spec.selector)
    newest = _latest([pod.metadata.creation_timestamp for pod in pods])
    if failure := workload.status.condition("ReplicaFailure"):
        # A rollout that is short of quota for its surge is refused now and then, and still gets there.
        return failure.message if evidence.has_lasted(_latest([failure.last_transition_time, newest])) else ""
    events = warnings_about(evidence, workload, "FailedCreate")
    if not events or "already exists" in events[0].message:
        return ""
    last, first = events[0].last_seen, events[-1].first_timestamp
    if newest and last and last < newest:
        return ""  # It has made a pod since.
    return events[0].message if evidence.has_lasted(_latest([first or last, newest])) else ""


def _latest(times: list[datetime | None]) -> datetime | None:
    return max(filter(None, times), default=None)
