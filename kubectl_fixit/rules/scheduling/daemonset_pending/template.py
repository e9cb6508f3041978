"""The fixes that change the DaemonSet itself, and so restart its pods."""

from collections.abc import Iterator, Sequence

from kubectl_fixit.conditions.objects import admitted
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.scheduling import rooms
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.records.cluster import Taint
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import Delete, Step
from kubectl_fixit.rules.scheduling.daemonset_pending.gaps import Gap, pod_arrives, pod_from

_CLASS = "system-node-critical"
_CLASS_VALUE = 2_000_001_000
_OUTSIDE_KUBE_SYSTEM_FROM = (1, 17)
_MOST_NODES_WATCHED = 20


def priority_fix(evidence: Evidence, daemon: DaemonSet, raw: Json, gaps: Sequence[Gap]) -> Fix | None:
    version = evidence.source.version
    if daemon.namespace != "kube-system" and version and version < _OUTSIDE_KUBE_SYSTEM_FROM:
        return None
    if not all(map(_preemption_helps, gaps)):
        return None
    exposed = [pod for gap in gaps if gap.room for pod in gap.room.pods if _is_preemptible(pod)]
    bare = [pod.ref.path for pod in exposed if not pod.metadata.owner_references]
    unseen = any(gap.room is None for gap in gaps)
    change = patch(
        f"set the priority class {_CLASS}",
        raw,
        {"/spec/template/spec/priorityClassName": _CLASS, "/spec/template/spec/priority": None},
    )
    pod = pod_from(raw)
    pod["spec"] = {key: value for key, value in pod["spec"].items() if key != "priority"} | {
        "priorityClassName": _CLASS
    }
    return Fix(
        strategy="priority",
        risk=Risk.IRREVERSIBLE if bare or unseen else Risk.DISRUPTIVE,
        summary=f"give it the class {_CLASS}, so that it displaces a pod",
        consequences=(_restarts(daemon), *_displaced(evidence, gaps, exposed, bare)),
        guards=(admitted.of(Ref("Pod", f"{daemon.name}-*", daemon.namespace), body=pod),),
        steps=(change, *_replace_waiting(daemon, gaps), *_arrivals(daemon, [gap.node for gap in gaps])),
        undo=(change.inverse("take the priority class off"),),
        not_undone="A displaced pod is not put back.",
    )


def tolerate_fix(daemon: DaemonSet, raw: Json, taint: Taint, nodes: Sequence[str]) -> Fix:
    path = "/spec/template/spec/tolerations"
    toleration = {"key": taint.key, "operator": "Exists", "effect": taint.effect}
    change = patch(f"tolerate {taint}", raw, {path: [*(value_at(raw, path) or ()), toleration]})
    return Fix(
        strategy="tolerate",
        risk=Risk.DISRUPTIVE,
        summary=f"tolerate {taint} too",
        consequences=(_restarts(daemon),),
        steps=(change, *_arrivals(daemon, nodes)),
        undo=(change.inverse("take the toleration off"),),
        not_undone=f"Pods that started on {some(nodes)} stay until they are replaced.",
    )


def _preemption_helps(gap: Gap) -> bool:
    """Not for a port, whose holder is most often another DaemonSet that would then be the one missing."""
    if not gap.obstacles or gap.pod.spec.priority >= _CLASS_VALUE:
        return False
    if any(each.kind not in ("pods", "resource") for each in gap.obstacles):
        return False
    return gap.room is None or gap.room.without(*filter(_is_preemptible, gap.room.pods)).fits(gap.pod.spec)


def _is_preemptible(pod: Pod) -> bool:
    return pod.spec.priority < _CLASS_VALUE


def _on_delete(daemon: DaemonSet) -> bool:
    strategy = daemon.spec.update_strategy
    return strategy.type == "OnDelete" if strategy else daemon.api_version == "extensions/v1beta1"


def _restarts(daemon: DaemonSet) -> str:
    if _on_delete(daemon):
        return "Its update strategy is OnDelete, so its running pods stay as they are."
    return f"Every pod of {daemon.name} restarts, on {count(daemon.status.desired_number_scheduled, 'node')}."


def _displaced(
    evidence: Evidence, gaps: Sequence[Gap], exposed: Sequence[Pod], bare: Sequence[str]
) -> Iterator[str]:
    owners = sorted({top_owner(evidence, pod) for pod in exposed})
    among = f" from among {some(owners)}" if owners else ""
    yield (
        f"The scheduler displaces a pod on {some(gap.node for gap in gaps)}{among}, "
        "even against a disruption budget."
    )
    if bare:
        yield f"Nothing would bring back {some(bare)}, which has no controller."
    others = [room for room in evidence.derived(rooms).values() if room.node.ready]
    if exposed and not any(room.fits(pod.spec) for pod in exposed[:20] for room in others):
        yield "No other node has room for it, so it stays Pending until you add capacity."


def _replace_waiting(daemon: DaemonSet, gaps: Sequence[Gap]) -> Iterator[Step]:
    """A rolling update replaces a Pending pod at once; OnDelete never does."""
    for gap in gaps if _on_delete(daemon) else ():
        yield Delete(
            name=f"delete the waiting pod {gap.pod.name}", target=gap.pod.ref, uid=gap.pod.metadata.uid
        )


def _arrivals(daemon: DaemonSet, nodes: Sequence[str]) -> Iterator[Step]:
    labels = daemon.spec.template.metadata.labels
    return (pod_arrives(daemon.ref, node, labels) for node in nodes[:_MOST_NODES_WATCHED])
