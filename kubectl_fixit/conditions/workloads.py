"""Conditions on workloads and their pods."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.kube.workloads import replicas_of, updates_itself, workload_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.workloads import Job, Workload
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing


@condition
def rolled_out(evidence: Evidence, target: Ref) -> str | None:
    """The current spec is observed, and all replicas are updated and ready, with no old one left."""
    workload = _observed(evidence, target)
    if isinstance(workload, str):
        return workload
    wanted, existing, updated, ready = replicas_of(workload)
    if updates_itself(workload) and updated < wanted:
        return f"{target} has updated {updated} of {wanted} pods"
    if ready < wanted:
        return f"{target} has {ready} of {wanted} pods ready"
    return f"{target} has {existing} pods and wants {wanted}" if existing > wanted else None


@condition
def pods_created(evidence: Evidence, target: Ref) -> str | None:
    """The controller has made all its pods and is no longer refused, whether or not they run."""
    workload = _observed(evidence, target)
    if isinstance(workload, str):
        return workload
    refused = workload.status.condition("ReplicaFailure")
    if refused and refused.status == "True":
        return f"{target} cannot create pods: {refused.message}"
    wanted, existing, _, _ = replicas_of(workload)
    return f"{target} has created {existing} of {wanted} pods" if existing < wanted else None


def _observed(evidence: Evidence, target: Ref) -> Workload | str:
    """The workload if its status speaks of its current spec; otherwise what is wrong."""
    workload = workload_of(evidence, target)
    if isinstance(workload, Missing):
        return not_there(target, workload)
    if not isinstance(workload, Job) and workload.status.observed_generation < workload.metadata.generation:
        return f"the controller has not yet seen the change to {target}"
    return workload
