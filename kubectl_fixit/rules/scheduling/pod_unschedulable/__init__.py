"""A pod that fits no node."""

from collections.abc import Iterator
from datetime import timedelta

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS
from kubectl_fixit.kube.containers import containers_in
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_pods
from kubectl_fixit.kube.prose import count, shorten, some
from kubectl_fixit.kube.revisions import revisions_of
from kubectl_fixit.kube.scheduling import host_ports, requests
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Event, Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import Workload
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.scheduling.pod_unschedulable.labels import (
    STRATEGY,
    describe,
    selector_fix,
    unknown_labels,
)
from kubectl_fixit.rules.scheduling.pod_unschedulable.survey import BESIDE_RIVAL, NOT_SELECTED, Survey, survey

_SCALE_UP_REASONS = ("TriggeredScaleUp", "Nominated")  # The cluster autoscaler's, and Karpenter's.
_SCALE_UP_TIME = timedelta(minutes=15)  # After this the cluster autoscaler gives up on a node too.
_MOST_GROUPS = 5
_ADVICE = {
    NOT_SELECTED: "Compare the selector with the nodes: kubectl get nodes --show-labels",
    "short of": "Requests count, not use: lower this pod's or its neighbours', or add a node.",
    "at the pod limit": "Add a node, or remove pods that are not needed.",
    "cordoned": "Once the work on a cordoned node is over: kubectl uncordon NODE",
    "tainted": "If the pod belongs on a tainted node, give it a toleration. Removing the taint lets every "
    "pod in.",
    "host port": "A host port allows one such pod on each node: add a node, or use a Service instead.",
    BESIDE_RIVAL: "Add a node, run fewer replicas, or make the anti-affinity a preference.",
}


def check(evidence: Evidence) -> Iterator[Finding]:
    refused = failing_pods(evidence, lambda pod: _is_refused(evidence, pod))
    yield from evidence.each(_finding, [failing for failing in refused if not _awaits_new_node(failing)])


def _is_refused(evidence: Evidence, pod: Pod) -> bool:
    scheduled, owner = pod.status.condition("PodScheduled"), pod.controller
    return (
        scheduled is not None
        and scheduled.reason == "Unschedulable"
        and not (pod.spec.node_name or pod.spec.scheduling_gates or pod.status.nominated_node_name)
        and not (owner and owner.kind == "DaemonSet")
        and evidence.has_lasted(scheduled.last_transition_time)
    )


def _awaits_new_node(failing: Failing) -> bool:
    evidence = failing.evidence
    promises = evidence.derived(_scale_ups)
    for pod in failing.pods:
        if promise := promises.get((pod.namespace, pod.name)):
            failures = warnings_about(evidence, pod, "FailedScaleUp")
            if not failures or (failures[0].last_seen or evidence.now) < (promise.last_seen or evidence.now):
                return True
    return False


def _scale_ups(evidence: Evidence) -> dict[tuple[str, str], Event]:
    """One request for each reason, however many namespaces have waiting pods."""
    return {
        (event.namespace, event.involved_object.name): event
        for reason in _SCALE_UP_REASONS
        for event in evidence.events_of_reason(reason, "")
        if evidence.now - (event.last_seen or evidence.now) < _SCALE_UP_TIME
    }


def _finding(failing: Failing) -> Finding:
    evidence, pod = failing.evidence, failing.pods[0]
    found = survey(evidence, pod, pod.spec)
    scheduled = pod.status.condition("PodScheduled")
    said = "The scheduler says: " + shorten(
        (scheduled.message if scheduled else "").partition(" preemption:")[0]
    )
    unmatched = not found.open and list(found.blocked) == [NOT_SELECTED]
    unknown = unknown_labels(evidence, pod.spec) if unmatched else []
    if unknown:
        cause = describe(evidence, unknown[0])
    elif unmatched:
        cause = "No node meets all of its node selector and affinity at once."
    elif found.closest and not found.open:
        obstacles = [each.text for each in found.closest.obstacles(pod.spec)][:3]
        where = ", and ".join(obstacles) or "its anti-affinity is not met"
        cause = f"The closest fit is {found.closest.node.name}, where {where}."
    else:
        cause = said  # Volumes, spread and affinity to other pods are for the scheduler to weigh.
    manual = _by_hand(pod, found)
    fixes = [manual]
    if found.open or not found.blocked or not _always_asked_the_same(failing):
        fixes = with_rollback(
            failing, manual, lambda spec: _placement(spec) == _placement(failing.template_spec())
        )
    correction = selector_fix(failing, unknown) if unknown else None
    return failing.finding(
        symptom=Symptom.UNSCHEDULED,
        summary=f"{failing.how_many} cannot be scheduled on any node.",
        cause=cause,
        facts=[] if unmatched else _groups(found, evidence.all(Pod).complete),
        fixes=[correction, *(fix for fix in fixes if fix is not manual)] if correction else fixes,
    )


def _groups(found: Survey, all_pods_known: bool) -> list[str]:
    groups = sorted(found.blocked.items(), key=lambda group: (-len(group[1]), group[0]))
    lines = [
        f"{count(len(names), 'node is', 'nodes are')} {reason}: {some(names, 3)}"
        for reason, names in groups[:_MOST_GROUPS]
    ]
    if rest := sum(len(names) for _, names in groups[_MOST_GROUPS:]):
        lines.append(f"{count(rest, 'more node has', 'more nodes have')} other obstacles")
    if found.open and all_pods_known:
        lines.append(
            f"{count(len(found.open), 'node has', 'nodes have')} room otherwise: {some(found.open, 3)}"
        )
    return lines


def _by_hand(pod: Pod, found: Survey) -> Fix:
    if found.open or not found.blocked:
        return manual_fix(
            "remove the obstacle that the scheduler names", f"kubectl describe {pod.ref.kubectl}"
        )
    steps = [advice for words, advice in _ADVICE.items() if any(words in reason for reason in found.blocked)]
    return manual_fix("make room for the pod, or change what it asks for", *steps)


def _always_asked_the_same(failing: Failing) -> bool:
    """Then what blocks every node blocks each revision too. Unlike `_placement`, it fetches none."""
    workload = failing.workload
    return workload is not None and all(
        isinstance(revision.record, Workload) and _demands(revision.record) == _demands(workload)
        for revision in revisions_of(failing.evidence, workload)
    )


def _demands(workload: Workload) -> list[object]:
    """All that a survey weighs."""
    spec = workload.spec.template.spec
    return [spec.node_selector, spec.affinity, spec.tolerations, requests(spec), host_ports(spec)]


def _placement(spec: Json) -> list[object]:
    """What decides where a pod may go. With the same of these, an older revision would wait as well."""
    keys = ("nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "volumes")
    return [
        *map(spec.get, keys),
        *((each.get("resources"), each.get("ports")) for _, each in containers_in(spec)),
    ]


RULE = Rule(
    name="pod-unschedulable",
    title="A pod fits no node",
    cause="Every node is ruled out by the pod's selector or affinity, a taint, the pod limit, a host port, "
    "or what other pods have requested. Requests count, not use, and finished pods do not count.",
    evidence="A pod that the scheduler has marked `Unschedulable`. Each node is weighed again, and the "
    "finding groups the nodes by obstacle and gives the numbers for the closest fit. For volumes, spread "
    "constraints and affinity to other pods, it quotes the scheduler. DaemonSets have their own rule.",
    healthy="Young pods, scheduling gates, a pod for which others are being preempted, and one for which the "
    "cluster autoscaler or Karpenter has asked for a node in the last 15 minutes.",
    strategies={
        STRATEGY: "Corrects a misspelt or retired label in the node selector or required affinity, if the "
        "pod then fits a node (disruptive). In doubt it asks: `--set label=KEY=VALUE`. No taint is removed "
        "and no request is lowered.",
        "rollback": ROLLBACK,
    },
    check=check,
    reads=(Pod,),
    consults=(*FAILING_KINDS, Node),
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
