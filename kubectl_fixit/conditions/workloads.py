"""Conditions on workloads and their pods."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.kube.containers import instances, state_of
from kubectl_fixit.kube.prose import count
from kubectl_fixit.kube.revisions import current_hash, not_superseded
from kubectl_fixit.kube.selectors import as_text, selects
from kubectl_fixit.kube.workloads import replicas_of, updates_itself, workload_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import Job, PodDisruptionBudget, Workload
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing

_ENOUGH_PODS = 3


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
def change_observed(evidence: Evidence, target: Ref) -> str | None:
    """The controller has seen the current spec, so the pods that it makes from now on follow it."""
    workload = _observed(evidence, target)
    return workload if isinstance(workload, str) else None


@condition
def pods_recovered(evidence: Evidence, target: Ref, *, seconds: int = 0) -> str | None:
    """Pods of the current template are ready, and their containers have run that long.

    A few of them are proof enough: a large rollout may take longer than anyone would wait.
    """
    workload = _observed(evidence, target)
    if isinstance(workload, str):
        return workload
    selector = workload.spec.selector
    listing = evidence.within(Pod, target.namespace, as_text(selector.match_labels) if selector else "")
    if not listing.complete:
        return f"the pods of {target} could not be read"
    pods = [pod for pod in listing if selects(selector, pod.metadata.labels)]
    pods = not_superseded(evidence, workload, [pod for pod in pods if not (pod.deleting or pod.finished)])
    troubles = [_trouble(evidence, pod, seconds) for pod in pods]
    wanted, good = replicas_of(workload).wanted, troubles.count(None)
    if good < min(wanted, _ENOUGH_PODS):
        return next(filter(None, troubles), f"{target} has {good} of {wanted} new pods")
    if wanted > _ENOUGH_PODS and updates_itself(workload) and current_hash(evidence, workload):
        return None
    return next(filter(None, troubles), None) or rolled_out.unmet(evidence, target)


@condition
def eviction_allowed(evidence: Evidence, target: Ref) -> str | None:
    budget = evidence.get(PodDisruptionBudget, target.name, target.namespace)
    if isinstance(budget, Missing):
        return not_there(target, budget)
    status = budget.status
    if status.observed_generation >= budget.metadata.generation and status.disruptions_allowed > 0:
        return None
    return f"{target} allows no eviction: {status.current_healthy} healthy, {status.desired_healthy} needed"


def _trouble(evidence: Evidence, pod: Pod, seconds: int) -> str | None:
    if not pod.ready:
        return f"pod {pod.name} {state_of(pod)}"
    for instance in instances(pod):
        running = instance.status.state.running
        if running and running.started_at and (evidence.now - running.started_at).total_seconds() < seconds:
            restarts = f", after {count(instance.status.restart_count, 'restart')}"
            return f"pod {pod.name} has run for less than {seconds}s" + (
                restarts if instance.last_end else ""
            )
    return None


def _observed(evidence: Evidence, target: Ref) -> Workload | str:
    """The workload if its status speaks of its current spec; otherwise what is wrong."""
    workload = workload_of(evidence, target)
    if isinstance(workload, Missing):
        return not_there(target, workload)
    if not isinstance(workload, Job) and workload.status.observed_generation < workload.metadata.generation:
        return f"the controller has not yet seen the change to {target}"
    return workload
