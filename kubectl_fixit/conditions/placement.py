"""Conditions on where a controller's pods run."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref


@condition
def runs_on(evidence: Evidence, target: Ref, *, node: str, labels: str) -> str | None:
    """The controller has a pod bound to that node."""
    bound = any(pod.spec.node_name == node for pod in _pods_of(evidence, target, labels))
    return None if bound else f"{target} has no pod on {node}"


@condition
def lacks_pod_on(evidence: Evidence, target: Ref, *, node: str, labels: str) -> str | None:
    if not evidence.within(Pod, target.namespace, labels).complete:
        return f"the pods of {target} could not be read"
    return (
        None
        if runs_on.unmet(evidence, target, node=node, labels=labels)
        else f"{target} has its pod on {node}"
    )


@condition
def has_ready_pods(evidence: Evidence, target: Ref, *, at_least: int, labels: str) -> str | None:
    """Counted from the pods: just after an eviction, the controller's status still counts the old one."""
    ready = sum(pod.ready for pod in _pods_of(evidence, target, labels))
    return None if ready >= at_least else f"{target} has {ready} of {at_least} pods ready"


def _pods_of(evidence: Evidence, controller: Ref, labels: str) -> list[Pod]:
    return [
        pod
        for pod in evidence.within(Pod, controller.namespace, labels)
        if (owner := pod.controller)
        and (owner.kind, owner.name) == (controller.kind, controller.name)
        and not (pod.finished or pod.deleting)
    ]
