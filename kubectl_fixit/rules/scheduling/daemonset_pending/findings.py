"""Saying why a DaemonSet has no pod on a node."""

from collections.abc import Iterator, Sequence

from kubectl_fixit.kube.prose import count
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.workloads import DaemonSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.rules.scheduling.daemonset_pending.evict import evict_fix
from kubectl_fixit.rules.scheduling.daemonset_pending.gaps import POD_LIMIT, Gap
from kubectl_fixit.rules.scheduling.daemonset_pending.template import priority_fix

TALLY = Clue("scheduler-tally", r"0/\d+ nodes are available: (?P<tally>\d+ [^.]{1,600})")
DESCRIBED = Clue(
    "daemon-pod", r"Namespace: (?P<namespace>[\w-]+) .{0,4000}?Controlled By: DaemonSet/(?P<name>[\w.-]+)"
)

_OTHER_NODES = "The scheduler's words about ports and selectors describe other nodes."
_EKS = (
    "On EKS the limit follows from the instance type's network interfaces (ENIs). Use a larger type, "
    "or turn on "
    "prefix delegation and replace the node. Raising maxPods alone only moves the failure."
)
_ADVICE = {
    "pods": "Move a pod off the node, add a node, or raise the kubelet's maxPods.",
    "port": "Give one of the two another port. With hostNetwork, removing hostPort changes nothing.",
    "resource": "Lower the DaemonSet's requests, or move a pod off the node. Requests count, not usage.",
    "taint": "Tolerate the taint if the pod belongs there; otherwise delete the pod.",
    "selector": "The node's labels have changed: restore them, or delete the pod.",
    "virtual": "Keep the DaemonSet off such nodes: require a node affinity with NotIn for that label.",
}


def waiting(evidence: Evidence, ref: Ref, gaps: Sequence[Gap]) -> Finding:
    first = gaps[0]
    reason = "; ".join(each.text for each in first.obstacles) or "the scheduler has not placed it"
    more = f" Nor on {count(len(gaps) - 1, 'more node')}." if len(gaps) > 1 else ""
    effects = {(ref, Symptom.UNSCHEDULED), (ref, Symptom.NOT_READY)}
    lines = [f"{gap.node}: {each.text}" for gap in gaps[:10] for each in gap.obstacles]
    return Finding(
        object=ref,
        severity=Severity.WARNING if all(map(_is_virtual, gaps)) else Severity.CRITICAL,
        summary=f"No pod on {first.node or 'one node'}: {reason}.{more}",
        cause=_cause(evidence, first),
        evidence=[*lines, *([f"The scheduler on {first.pod.name}: {first.said}"] if first.said else [])],
        fixes=list(_fixes(evidence, ref, gaps)),
        symptoms=() if first.obstacles else {(ref, Symptom.UNSCHEDULED)},
        explains=effects,
        related={each for gap in gaps for each in (gap.pod.ref, Ref("Node", gap.node))},
    )


def _is_virtual(gap: Gap) -> bool:
    return any(each.kind == "virtual" for each in gap.obstacles)


def _cause(evidence: Evidence, gap: Gap) -> str:
    if _is_virtual(gap):
        return "The DaemonSet tolerates that node's taint, so it makes a pod that can never start there."
    if not gap.obstacles:
        return gap.said or "No scheduler has looked at the pod. Check that kube-scheduler is running."
    kinds = {each.kind for each in gap.obstacles}
    misleading = any(word in gap.said for word in ("ports", "selector", "ffinity")) and not kinds & {
        "port",
        "selector",
    }
    cause = (
        _OTHER_NODES
        if misleading
        else "A DaemonSet's pod can run on that node only, and cannot displace its equals."
    )
    node = evidence.get(Node, gap.node)
    on_eks = node and (
        "-eks-" in node.status.node_info.kubelet_version or any("eks" in key for key in node.metadata.labels)
    )
    return f"{cause} {_EKS}" if on_eks and "pods" in kinds else cause


def _fixes(evidence: Evidence, ref: Ref, gaps: Sequence[Gap]) -> Iterator[Fix]:
    if evict := evict_fix(evidence, ref, gaps):
        yield evict
    daemon, raw = evidence.get(DaemonSet, ref.name, ref.namespace), evidence.raw(ref)
    if daemon and raw and (priority := priority_fix(evidence, daemon, raw, gaps)):
        yield priority
    if not evict:
        kinds = dict.fromkeys(each.kind for gap in gaps for each in gap.obstacles)
        steps = [_ADVICE[kind] for kind in kinds] or [
            f"See its events: kubectl describe {gaps[0].pod.ref.kubectl}"
        ]
        yield manual_fix("clear the way by hand", *steps)


def from_log(evidence: Evidence) -> Iterator[Finding]:
    described = evidence.logs.find(DESCRIBED)
    for match in evidence.logs.find(TALLY)[-1:]:
        tally = match.groups["tally"]
        # With no describe output, only a tally that rules out all other nodes points to a DaemonSet.
        pinned = "selector" in tally or "ffinity" in tally
        is_full = bool(POD_LIMIT.search(tally))
        if not described and not (pinned and (is_full or "free ports" in tally)):
            continue
        names = described[-1].groups if described else {"name": "unknown", "namespace": ""}
        kind = "pods" if is_full else "port" if "free ports" in tally else "resource"
        likely = {
            "pods": "is at its pod limit",
            "port": "has the host port in use",
            "resource": "has no room",
        }[kind]
        yield Finding(
            object=Ref("DaemonSet", names["name"], names["namespace"]),
            severity=Severity.CRITICAL,
            summary=f"A DaemonSet's pod is Pending, most likely because its node {likely}.",
            cause="The scheduler's message counts every node, and only one of them is this pod's.",
            evidence=[match.text],
            fixes=[manual_fix("clear the way on that node", _ADVICE[kind], *([_EKS] if is_full else []))],
            confirmed=False,
            next_command="kubectl get nodes,daemonsets,pods,pdb -A -o json | kubectl fixit diagnose -f -",
        )
