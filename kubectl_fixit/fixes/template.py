"""Fixes that change a workload's pod template and see the new pods run."""

from collections.abc import Mapping, Sequence
from typing import Any

from kubectl_fixit.conditions.workloads import change_observed, pods_recovered
from kubectl_fixit.kube.failing import Failing
from kubectl_fixit.kube.workloads import pod_spec_pointer, updates_itself
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.finding import Fix, Risk, manual_fix
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, StatefulSet, Workload
from kubectl_fixit.model.rule import Grant
from kubectl_fixit.model.steps import Delete, Step, Wait

TEMPLATE_GRANTS = (
    *(Grant("apps", kind.API.plural, "patch") for kind in (Deployment, StatefulSet, DaemonSet)),
    Grant("", "pods", "delete"),
)
_BY_HAND = {
    "Pod": "A pod cannot be edited: change its manifest, delete it and create it again.",
    "Job": "A Job's template cannot be edited: change its manifest, delete it and create it again.",
    "CronJob": "Change the CronJob's template, then delete the failing Job, which keeps the old one.",
}


def can_edit(failing: Failing) -> bool:
    return isinstance(failing.workload, Deployment | StatefulSet | DaemonSet)


def change_pod_spec(
    failing: Failing,
    strategy: str,
    summary: str,
    values: Mapping[str, Any],
    consequences: Sequence[str] = (),
    steady_seconds: int = 0,
) -> Fix:
    """`values` has pointers from the pod spec. With none, or no template to edit, the fix is manual."""
    start = pod_spec_pointer(failing.owner.kind)
    values = {start + path: value for path, value in values.items()}
    return change_workload(failing, strategy, summary, values, consequences, steady_seconds)


def change_workload(
    failing: Failing,
    strategy: str,
    summary: str,
    values: Mapping[str, Any],
    consequences: Sequence[str] = (),
    steady_seconds: int = 0,
) -> Fix:
    workload, owner = failing.workload, failing.owner
    raw = failing.evidence.raw(owner) if can_edit(failing) else None
    change = patch(f"change {owner}", raw, values) if raw else None
    if workload is None or change is None or not change.changes:
        where = f"Make this change in {owner}, or in whatever adds that part to its pods."
        return manual_fix(summary, _BY_HAND.get(owner.kind, where))
    stuck = () if updates_itself(workload) and not isinstance(workload, StatefulSet) else failing.pods
    steps: list[Step] = [change]
    if stuck:
        seen = change_observed.of(owner)
        steps += [Wait(name="the controller sees the change", condition=seen), *deletions(stuck)]
    return Fix(
        strategy=strategy,
        risk=Risk.DISRUPTIVE,
        summary=summary,
        consequences=(*consequences, _replacement(failing, bool(stuck))),
        steps=(*steps, recovery(failing, steady_seconds)),
        undo=(change.inverse(),),
        refusal=_refusal(workload),
    )


def deletions(pods: Sequence[Pod], **flow: Any) -> list[Delete]:
    return [Delete(name=f"delete {pod.ref}", target=pod.ref, uid=pod.metadata.uid, **flow) for pod in pods]


def recovery(failing: Failing, steady_seconds: int = 0) -> Wait:
    name = f"the pods run for {steady_seconds}s" if steady_seconds else "the pods become ready"
    return Wait(name=name, condition=pods_recovered.of(failing.owner, seconds=steady_seconds))


def _replacement(failing: Failing, deletes: bool) -> str:
    if deletes:
        return f"Deletes {failing.how_many} that the controller would not replace by itself. Claims are kept."
    return "The controller replaces every pod that has another template."


def _refusal(workload: Workload) -> str:
    if workload.spec.paused:
        return f"The rollout is paused. Resume it first: kubectl rollout resume {workload.ref.kubectl}"
    strategy = workload.spec.update_strategy
    if strategy and strategy.rolling_update and strategy.rolling_update.partition:
        return "The update is partitioned, so some pods would keep the old template. Change it by hand."
    return ""
