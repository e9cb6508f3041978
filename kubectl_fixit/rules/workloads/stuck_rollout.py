"""A rollout that does not finish, for a reason that is the rollout's own or that no other rule knows."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS, change_workload, deletions, recovery
from kubectl_fixit.kube.containers import instances, is_looping, state_of
from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing
from kubectl_fixit.kube.pods import selected, unready_by_owner
from kubectl_fixit.kube.prose import count, shorten
from kubectl_fixit.kube.revisions import current_hash, hash_of, not_superseded, revisions_of
from kubectl_fixit.kube.workloads import replicas_of, updates_itself, workload_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Symptom, manual_fix
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, StatefulSet, Workload
from kubectl_fixit.model.rule import Rule

_DEADLINE_IN_MIN_AGES = 10  # At the default --min-age, a Deployment's default deadline.
_READS = (Pod, Deployment)


def check(evidence: Evidence) -> Iterator[Finding]:
    unready = evidence.derived(unready_by_owner)
    overdue = {each.ref for each in evidence.all(Deployment) if _is_overdue(each)}
    for owner in sorted(overdue | set(unready)):
        workload = workload_of(evidence, owner)
        if not isinstance(workload, Deployment | StatefulSet | DaemonSet) or not _is_active(workload):
            continue
        pods = [pod for pod in unready.get(owner, ()) if pod.spec.node_name or owner.kind != "DaemonSet"]
        pods = [pod for pod in pods if not pod.spec.scheduling_gates]
        old_enough = [pod for pod in pods if evidence.has_lasted(_unready_since(pod))]
        if not old_enough and (owner not in overdue or len(pods) < len(unready.get(owner, ()))):
            continue
        new = not_superseded(evidence, workload, pods)
        failing = Failing(evidence, owner, new)
        if new or owner in overdue:
            finding = _volume_deadlock(failing, workload) or _never_ready(failing, workload)
        else:
            finding = _left_behind(Failing(evidence, owner, old_enough), workload)
        if finding:
            yield finding


def _is_overdue(workload: Workload) -> bool:
    progress = workload.status.condition("Progressing")
    return progress is not None and progress.reason == "ProgressDeadlineExceeded"


def _is_active(workload: Workload) -> bool:
    seen = workload.status.observed_generation >= workload.metadata.generation
    return seen and not workload.spec.paused and not workload.deleting and replicas_of(workload).wanted > 0


def _unready_since(pod: Pod) -> datetime | None:
    ready = pod.status.condition("Ready")
    return (ready.last_transition_time if ready else None) or pod.metadata.creation_timestamp


def _never_ready(failing: Failing, workload: Workload) -> Finding | None:
    replicas = replicas_of(workload)
    if _is_overdue(workload) or _is_stalled(failing, workload):
        waiting = (
            count(len(failing.pods), "new pod does", "new pods do") if failing.pods else "its new pods do"
        )
        summary = f"Its rollout is stuck: {waiting} not become ready."
    elif replicas.ready == 0 and _all_unready_for(
        failing, timedelta(seconds=workload.spec.progress_deadline_seconds)
    ):
        summary = f"No pod becomes ready, of {replicas.wanted} wanted."
    elif _lacks_sandbox(failing):
        summary = f"The node {failing.pods[0].spec.node_name} cannot set up a pod's sandbox or network."
    else:
        return None
    manual = manual_fix("find out why the new pods are not ready", f"kubectl describe {workload.ref.kubectl}")
    cause, facts = "No new pod has become available within the progress deadline.", []
    if failing.pods:
        pod = failing.pods[0]
        cause = f"{pod.name} {state_of(pod)}."
        facts = [shorten(event.message) for event in warnings_about(failing.evidence, pod)[:1]]
        manual = manual_fix(manual.summary, f"kubectl describe {pod.ref.kubectl}")
    return failing.finding(
        symptom=Symptom.NOT_READY,
        summary=summary,
        cause=cause,
        facts=facts,
        fixes=with_rollback(failing, manual, steady_seconds=5),
    )


def _lacks_sandbox(failing: Failing) -> bool:
    return any(
        pod.status.phase == "Pending"
        and not pod.status.pod_ip
        and _all_unready_for(failing, _patience(failing.evidence))
        and warnings_about(failing.evidence, pod, "FailedCreatePodSandBox")
        for pod in failing.pods[:1]
    )


def _is_stalled(failing: Failing, workload: Workload) -> bool:
    """StatefulSets and DaemonSets have no deadline of their own."""
    if isinstance(workload, Deployment) or not updates_itself(workload):
        return False
    status, replicas = workload.status, replicas_of(workload)
    rolling = status.current_revision != status.update_revision or replicas.updated < replicas.existing
    return rolling and _all_unready_for(failing, _patience(failing.evidence))


def _patience(evidence: Evidence) -> timedelta:
    return evidence.given.min_age * _DEADLINE_IN_MIN_AGES


def _all_unready_for(failing: Failing, time: timedelta) -> bool:
    times = [_unready_since(pod) for pod in failing.pods]
    placed = all(pod.spec.node_name for pod in failing.pods)  # An autoscaler may be on its way.
    return placed and all(since and failing.evidence.now - since >= time for since in times)


def _volume_deadlock(failing: Failing, workload: Workload) -> Finding | None:
    """The new pod waits for a volume that the old one keeps until the new one is ready."""
    strategy = workload.spec.strategy
    if not isinstance(workload, Deployment) or not failing.pods or (strategy and strategy.type == "Recreate"):
        return None
    evidence, new = failing.evidence, failing.pods[0]
    words = _volume_refusal(evidence, new)
    siblings = selected(evidence, workload.namespace, workload.spec.selector) if words else []
    holders = [
        pod
        for pod in siblings
        if pod.spec.node_name not in ("", new.spec.node_name)
        and not pod.deleting
        and _claims(pod) & _claims(new)
    ]
    if not holders:
        return None
    holder, claims = holders[0], ", ".join(sorted(_claims(holders[0]) & _claims(new)))
    if workload.spec.replicas == 1 and hash_of(holder) != hash_of(new):
        fix = change_workload(
            failing,
            "recreate",
            "use the Recreate strategy, which stops the old pod first",
            {"/spec/strategy": {"type": "Recreate"}},
            [
                f"Stops {holder.name} now. Nothing serves until the new pod is ready, here and in each later "
                f"rollout."
            ],
        )
    else:
        fix = manual_fix(
            "give each replica a volume of its own, or run one replica",
            "A StatefulSet makes a claim for each replica; a ReadWriteMany volume can be shared.",
            "Do not force the volume to detach: that risks its data.",
        )
    return failing.finding(
        Symptom.UNSCHEDULED,
        summary=f"{new.name} cannot get the volume of claim {claims}.",
        cause=f"The volume serves one node or pod at a time, and {holder.name} holds it on "
        f"{holder.spec.node_name}.",
        facts=[shorten(words)],
        fixes=[fix],
    )


def _volume_refusal(evidence: Evidence, pod: Pod) -> str:
    if pod.status.phase != "Pending" or not _claims(pod):
        return ""
    scheduled = pod.status.condition("PodScheduled")
    if scheduled and "ReadWriteOncePod" in scheduled.message:
        return scheduled.message
    events = warnings_about(evidence, pod, "FailedAttachVolume")
    return next((event.message for event in events if "Multi-Attach" in event.message), "")


def _claims(pod: Pod) -> set[str]:
    return {
        each.persistent_volume_claim.claim_name for each in pod.spec.volumes if each.persistent_volume_claim
    }


def _left_behind(failing: Failing, workload: Workload) -> Finding | None:
    """A StatefulSet waits for a broken pod to be ready before it replaces that very pod."""
    evidence = failing.evidence
    if not isinstance(workload, StatefulSet):
        return None
    pods = selected(evidence, workload.namespace, workload.spec.selector)
    changes = [
        revision.record.metadata.creation_timestamp for revision in revisions_of(evidence, workload)[:1]
    ]
    changes += [
        pod.metadata.creation_timestamp for pod in pods if hash_of(pod) == current_hash(evidence, workload)
    ]
    if any(pod.deleting for pod in pods) or not all(map(evidence.has_lasted, changes)):
        return None
    pod = failing.pods[0]
    starting = all(each.status.state.running and not is_looping(evidence, each) for each in instances(pod))
    if starting and pod.status.phase == "Running" and not _all_unready_for(failing, _patience(evidence)):
        return None  # It may be a database that is replaying its log.
    fix = Fix(
        strategy="replace-pod",
        risk=Risk.DISRUPTIVE,
        summary=f"delete {pod.name}, so that it is made from the current template",
        consequences=("Its claims are kept; its logs and emptyDir volumes are lost.",),
        steps=(*deletions([pod], no_return=True), recovery(failing, 5)),
        not_undone="A deleted pod cannot be brought back, and it was made from a template that is gone.",
    )
    return failing.finding(
        symptom=Symptom.NOT_READY,
        summary=f"Its rollout waits for {pod.name}, which still has an older template.",
        cause=f"{pod.name} {state_of(pod)}, and a StatefulSet replaces no pod until all are ready.",
        fixes=[fix],
    )


RULE = Rule(
    name="stuck-rollout",
    title="A new revision never becomes ready",
    cause="The new pods do not become ready, so the rollout goes no further. Where another rule knows why, "
    "only that rule reports it. Two deadlocks belong to the rollout itself: a new pod that needs the old "
    "pod's volume, and a StatefulSet that waits for a broken pod after its template was corrected.",
    evidence="A Deployment past its progress deadline; a StatefulSet or DaemonSet whose new pods have been "
    f"unready for {_DEADLINE_IN_MIN_AGES} times `--min-age`; a workload with no ready pod for as long as its "
    "deadline; a pod whose sandbox keeps failing; "
    "a `Multi-Attach` event on a pod whose claim another pod of its Deployment holds.",
    healthy="A rollout that is slow, paused or partitioned, the `OnDelete` strategy, gated pods, and a "
    "workload scaled to zero.",
    strategies={
        "rollback": ROLLBACK,
        "recreate": "Sets the `Recreate` strategy on a Deployment of one replica whose old pod holds the "
        "volume (disruptive). Each rollout then has a short outage.",
        "replace-pod": "Deletes a StatefulSet's unready pod of an older template (disruptive). There is no "
        "undo.",
    },
    check=check,
    hints=despite_gaps(check, _READS),
    reads=_READS,
    consults=FAILING_KINDS,
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
