"""Going back to the last good revision, which several rules offer."""

from collections.abc import Callable
from datetime import timedelta

from kubectl_fixit.fixes.template import change_workload
from kubectl_fixit.kube.failing import Failing
from kubectl_fixit.kube.pods import selected
from kubectl_fixit.kube.revisions import Revision, current_hash, hash_of, revisions_of, template_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix
from kubectl_fixit.model.records.cluster import Event
from kubectl_fixit.model.records.workloads import Deployment, StatefulSet, Workload
from kubectl_fixit.model.ref import Json

ROLLBACK = (
    "Puts back the template of the last good revision (disruptive). It comes before the manual steps "
    "only if the failing revision never finished rolling out."
)
_RECENT = timedelta(hours=24)
_MOST_TRIED = 3


def with_rollback(
    failing: Failing,
    manual: Fix,
    same_fault: Callable[[Json], bool] = lambda spec: False,
    steady_seconds: int = 0,
) -> list[Fix]:
    """The manual fix and any rollback, the better first. `same_fault` rejects a revision by its pod spec."""
    workload = failing.workload
    if workload is None or len(revisions := revisions_of(failing.evidence, workload)) < 2:
        return [manual]
    current, serving = revisions[0], _serving(failing, workload)
    if current.hash != current_hash(failing.evidence, workload) or current.hash in serving:
        return [manual]  # Some pods of this revision work, so it is not what is wrong.
    created = current.record.metadata.creation_timestamp
    recent = created is not None and failing.evidence.now - created < _RECENT
    never_started = all(pod.status.phase == "Pending" for pod in failing.pods)
    stalled = bool(serving) or _is_unfinished(workload) or (recent and never_started)
    if not stalled and not recent:
        return [manual]
    for revision in _candidates(failing.evidence, workload, revisions[1:], serving)[:_MOST_TRIED]:
        template = template_of(failing.evidence, revision)
        if template is None or same_fault(template["spec"]):
            continue
        proven = revision.hash in serving
        if proven or template["spec"] != failing.template_spec():  # Else it was only a restart.
            fix = _fix(failing, revision, template, proven, steady_seconds)
            return [fix, manual] if stalled else [manual, fix]
    return [manual]


def _serving(failing: Failing, workload: Workload) -> set[str]:
    """The revisions that have a ready pod."""
    bad = {pod.name for pod in failing.pods}
    pods = selected(failing.evidence, workload.namespace, workload.spec.selector)
    return {hash_of(pod) for pod in pods if pod.ready and not pod.deleting and pod.name not in bad}


def _is_unfinished(workload: Workload) -> bool:
    if isinstance(workload, StatefulSet):
        return workload.status.current_revision != workload.status.update_revision
    progress = workload.status.condition("Progressing") if isinstance(workload, Deployment) else None
    return progress is not None and progress.reason != "NewReplicaSetAvailable"


def _candidates(
    evidence: Evidence, workload: Workload, older: list[Revision], serving: set[str]
) -> list[Revision]:
    if proven := [revision for revision in older if revision.hash in serving]:
        return proven
    if completed := [revision for revision in older if revision.hash == workload.status.current_revision]:
        return completed
    failed = evidence.derived_in(workload.namespace, _replica_sets_that_failed)
    return [revision for revision in older if revision.record.name not in failed]


def _replica_sets_that_failed(evidence: Evidence, namespace: str) -> set[str]:
    """Events outlive pods, and a pod is named after its ReplicaSet."""
    return {
        event.involved_object.name.rpartition("-")[0]
        for event in evidence.within(Event, namespace)
        if event.involved_object.kind == "Pod" and event.reason in ("Failed", "BackOff")
    }


def _fix(failing: Failing, revision: Revision, template: Json, proven: bool, steady_seconds: int) -> Fix:
    name = f"revision {revision.number}"
    consequences = [
        f"Pods of {name} are ready now." if proven else f"No pod of {name} is left to show that it works.",
        "Only the pod template goes back: ConfigMaps, Secrets and data stay as they are.",
    ]
    values = {"/spec/template": template}
    return change_workload(failing, "rollback", f"roll back to {name}", values, consequences, steady_seconds)
