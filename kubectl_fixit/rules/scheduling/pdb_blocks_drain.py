"""A disruption budget that allows no eviction even when every pod is healthy."""

import math
from collections.abc import Iterator, Sequence

from msgspec import structs

from kubectl_fixit.conditions.workloads import eviction_allowed
from kubectl_fixit.kube.pods import selected, top_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.scheduling import host_ports
from kubectl_fixit.kube.workloads import workload_of
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import (
    DaemonSet,
    Deployment,
    HorizontalPodAutoscaler,
    Job,
    PodDisruptionBudget,
    ReplicaSet,
    StatefulSet,
    Workload,
)
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait

_PLAIN_OWNERS = ("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "Pod")


def check(evidence: Evidence) -> Iterator[Finding]:
    for budget in evidence.all(PodDisruptionBudget):
        if not _never_allows(budget) or not evidence.has_lasted(budget.metadata.creation_timestamp):
            continue
        pods = [pod for pod in selected(evidence, budget.namespace, budget.spec.selector) if not pod.deleting]
        owners = sorted({top_owner(evidence, pod) for pod in pods})
        if pods and not _is_deliberate(evidence, budget, owners, pods):
            yield _finding(evidence, budget, owners, pods)


def _never_allows(budget: PodDisruptionBudget) -> bool:
    status = budget.status
    current = status.observed_generation >= budget.metadata.generation and not budget.deleting
    return current and status.disruptions_allowed == 0 and 0 < status.expected_pods <= status.desired_healthy


def _is_deliberate(
    evidence: Evidence, budget: PodDisruptionBudget, owners: Sequence[Ref], pods: Sequence[Pod]
) -> bool:
    """An operator lifts its own budget when a move is safe; a drain skips DaemonSets and outwaits Jobs."""
    if budget.metadata.owner_references or any(
        each.group or each.kind not in _PLAIN_OWNERS for each in owners
    ):
        return True
    if any("longhorn.io/" in key for key in pods[0].metadata.labels):
        return True
    workloads = [workload for owner in owners if (workload := workload_of(evidence, owner))]
    if any(workload.metadata.owner_references for workload in workloads):
        return True
    # It picks out some replicas, such as a database's primary, or the rest have yet to be created.
    counted = len(pods) if evidence.source.live else budget.status.expected_pods
    return counted < sum(workload.spec.replicas for workload in workloads)


def _finding(evidence: Evidence, budget: PodDisruptionBudget, owners: list[Ref], pods: list[Pod]) -> Finding:
    spec, status = budget.spec, budget.status
    names = sorted({pod.spec.node_name for pod in pods if pod.spec.node_name})
    cordoned = sorted(evidence.derived(_cordoned_nodes).intersection(names))
    setting = (
        f"maxUnavailable is {spec.max_unavailable}"
        if spec.min_available is None
        else f"minAvailable is {spec.min_available}"
    )
    workload = workload_of(evidence, owners[0]) if len(owners) == 1 else None
    fixes = [_scale_up(evidence, budget, workload or None), _allow_one(evidence, budget, owners)]
    if status.current_healthy < status.expected_pods:
        refusal = (
            f"Only {status.current_healthy} of {status.expected_pods} pods are ready. Repair the rest first."
        )
        fixes = [fix and structs.replace(fix, refusal=refusal) for fix in fixes]
    where = (
        f"blocks the drain of {some(cordoned, 3)}"
        if cordoned
        else f"will block a drain of {some(names, 3) or 'their nodes'}"
    )
    return Finding(
        object=budget.ref,
        severity=Severity.CRITICAL if cordoned else Severity.WARNING,
        summary=f"It can never allow an eviction, so it {where}.",
        cause=f"{setting}, and it covers {count(status.expected_pods, 'pod')} of {some(owners, 3)}.",
        fixes=[fix for fix in fixes if fix] or [manual_fix("add a replica, or let the budget spare one pod")],
        related={*owners, *(Ref("Node", name) for name in cordoned)},
    )


def _cordoned_nodes(evidence: Evidence) -> set[str]:
    return {node.name for node in evidence.all(Node) if node.spec.unschedulable}


def _scale_up(evidence: Evidence, budget: PodDisruptionBudget, workload: Workload | None) -> Fix | None:
    replicas = _replicas_needed(budget)
    if not isinstance(workload, Deployment) or not replicas or _runs_alone(workload):
        return None
    scalers = evidence.within(HorizontalPodAutoscaler, workload.namespace)
    if evidence.source.live and not scalers.complete:
        return None  # An autoscaler that cannot be seen would take the replica away again.
    scaler = next((each for each in scalers if _scales(each, workload)), None)
    if scaler and (scaler.metadata.owner_references or scaler.spec.get("maxReplicas", 0) < replicas):
        return None
    raw = evidence.raw(scaler.ref if scaler else workload.ref)
    if not raw:
        return None
    if scaler:
        summary = f"raise minReplicas of {scaler.ref}, which owns the replicas, to {replicas}"
    else:
        summary = f"scale {workload.ref} to {replicas} replicas"
    values = {"/spec/minReplicas" if scaler else "/spec/replicas": replicas}
    note = "The program must be able to run as several copies at once."
    return _fix("scale-up", summary, note, budget, raw, values)


def _scales(scaler: HorizontalPodAutoscaler, workload: Workload) -> bool:
    target = scaler.spec.get("scaleTargetRef") or {}
    return (target.get("kind"), target.get("name")) == (workload.ref.kind, workload.name)


def _replicas_needed(budget: PodDisruptionBudget) -> int:
    """The fewest with which one can be spared; zero if that takes more than two more."""
    wanted, has = budget.spec.min_available, budget.status.expected_pods
    percent = str(wanted).removesuffix("%")
    if not percent.isdecimal():
        return 0
    for replicas in (has + 1, has + 2):
        if replicas > (wanted if isinstance(wanted, int) else math.ceil(replicas * int(percent) / 100)):
            return replicas
    return 0


def _runs_alone(workload: Workload) -> bool:
    """Signs that a second copy would corrupt data or could not start."""
    spec, strategy = workload.spec.template.spec, workload.spec.strategy
    has_state = any(each.persistent_volume_claim or each.host_path for each in spec.volumes)
    return has_state or bool(host_ports(spec)) or (strategy is not None and strategy.type == "Recreate")


def _allow_one(evidence: Evidence, budget: PodDisruptionBudget, owners: list[Ref]) -> Fix | None:
    raw, expected = evidence.raw(budget.ref), budget.status.expected_pods
    if not raw:
        return None
    values: Json = {"/spec/minAvailable": None, "/spec/maxUnavailable": 1}
    if any(owner.kind == "Pod" for owner in owners):  # maxUnavailable needs a controller's replica count.
        values = {"/spec/minAvailable": expected - 1, "/spec/maxUnavailable": None}
    effect = "the only pod, with an outage until it is back" if expected == 1 else "one pod at a time"
    note = f"A drain may then evict {effect}. One that is waiting does so at once."
    return _fix("allow-one", "let the budget spare one pod", note, budget, raw, values)


def _fix(strategy: str, summary: str, note: str, budget: PodDisruptionBudget, raw: Json, values: Json) -> Fix:
    change = patch(summary, raw, values)
    return Fix(
        strategy=strategy,
        risk=Risk.DISRUPTIVE,
        summary=summary,
        consequences=(note,),
        steps=(change, Wait(name="the budget allows an eviction", condition=eviction_allowed.of(budget.ref))),
        undo=(change.inverse(),),
    )


RULE = Rule(
    name="pdb-blocks-drain",
    title="A disruption budget can never allow an eviction",
    cause="The budget wants as many pods available as there are, so a drain or an upgrade of their nodes "
    "waits for ever.",
    evidence="A budget that allows no disruption and would allow none with every pod healthy. It is critical "
    "once one of its pods is on a cordoned node.",
    healthy="A budget blocked only by unready pods, or with no pods. One that an operator owns, that guards "
    "an operator's or Longhorn's pods, or that selects only some of a workload's replicas, such as a "
    "primary.",
    strategies={
        "scale-up": "Adds a replica to a Deployment, or raises the minimum of its autoscaler (disruptive). "
        "Not offered for pods with claims, host paths or host ports, or with the `Recreate` strategy.",
        "allow-one": "Sets `maxUnavailable: 1` (disruptive). The budget is never deleted.",
    },
    check=check,
    reads=(PodDisruptionBudget,),
    consults=(Pod, Node, Deployment, ReplicaSet, StatefulSet, DaemonSet, Job, HorizontalPodAutoscaler),
    writes=(
        Grant("policy", "poddisruptionbudgets", "patch"),
        Grant("apps", "deployments", "patch"),
        Grant("autoscaling", "horizontalpodautoscalers", "patch"),
    ),
)
