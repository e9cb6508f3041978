"""Making room by moving another pod."""

from collections.abc import Iterator, Sequence

from kubectl_fixit.conditions.objects import admitted
from kubectl_fixit.conditions.placement import has_ready_pods, lacks_pod_on
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import PodDisruptionBudget
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import RUN_ID, RUN_MARK, Evict, Patch, Step, Wait
from kubectl_fixit.rules.scheduling.daemonset_pending.gaps import Gap, pod_arrives, pod_from, shared_labels
from kubectl_fixit.rules.scheduling.daemonset_pending.victims import Chooser, Clearing, ready_siblings

_MOST_NODES = 10


def evict_fix(evidence: Evidence, daemon: Ref, gaps: Sequence[Gap]) -> Fix | None:
    if evidence.source.live and not evidence.all(PodDisruptionBudget).complete:
        return None
    chooser = Chooser(evidence, [gap.node for gap in gaps])
    planned = [
        (gap, clearing, _cordon(node))
        for gap in gaps[:_MOST_NODES]
        if gap.room
        and gap.obstacles
        and (clearing := chooser.clear(gap.room, gap.pod))
        and (node := evidence.raw(Ref("Node", gap.node)))
    ]
    if not planned:
        return None
    victims = [victim for _, clearing, _ in planned for victim in clearing.victims]
    owners = {_controller(victim.pod): victim.pod for victim in victims}
    left = sorted({gap.node for gap in gaps} - {gap.node for gap, _, _ in planned})
    still = (f"There will still be no pod on {some(left)}.",) if left else ()
    return Fix(
        strategy="evict",
        risk=Risk.DISRUPTIVE,
        summary="move " + some((f"{each.pod.ref.path} to {each.destination}" for each in victims), 2),
        consequences=(
            *(line for gap, clearing, _ in planned for line in _consequences(evidence, gap, clearing)),
            *still,
        ),
        guards=tuple(
            admitted.of(Ref("Pod", f"{owner.name}-*", owner.namespace), body=pod_from(raw))
            for owner in owners
            if (raw := evidence.raw(owner))
        ),
        steps=tuple(step for each in planned for step in _steps(evidence, daemon, *each)),
        undo=tuple(cordon.inverse(f"restore the cordon state of {gap.node}") for gap, _, cordon in planned),
        not_undone="An evicted pod is not moved back.",
        manual=(f"There is still no pod on {some(left)}: kubectl fixit diagnose {daemon.kubectl}",)
        if left
        else (),
    )


def _cordon(node: Json) -> Patch:
    name = f"cordon {node['metadata']['name']}, to keep the room for the DaemonSet"
    return patch(name, node, {"/spec/unschedulable": True, RUN_MARK: RUN_ID})


def _steps(evidence: Evidence, daemon: Ref, gap: Gap, clearing: Clearing, cordon: Patch) -> Iterator[Step]:
    labels = gap.pod.metadata.labels
    still_needed = lacks_pod_on.of(daemon, node=gap.node, labels=as_text(shared_labels(labels)))
    pods = [victim.pod for victim in clearing.victims]
    yield cordon
    for pod in pods:
        yield Evict(name=f"evict {pod.ref.path}", target=pod.ref, uid=pod.metadata.uid, only_if=still_needed)
    yield pod_arrives(daemon, gap.node, labels)
    yield cordon.inverse(f"restore the cordon state of {gap.node}")
    for owner, pod in {_controller(pod): pod for pod in pods}.items():
        selector = as_text(shared_labels(pod.metadata.labels))
        replaced = has_ready_pods.of(owner, at_least=ready_siblings(evidence, pod), labels=selector)
        yield Wait(name=f"the replacement of {pod.name} is ready", condition=replaced)


def _consequences(evidence: Evidence, gap: Gap, clearing: Clearing) -> Iterator[str]:
    for victim in clearing.victims:
        others = ready_siblings(evidence, victim.pod) - 1
        meanwhile = (
            f"{others} more of its replicas stay up"
            if others > 1
            else "1 more replica stays up"
            if others
            else "it is the only replica, so it is down until then"
        )
        yield f"{victim.pod.ref.path} restarts on another node, such as {victim.destination}; {meanwhile}."
    if clearing.rivals:
        names = some(pod.ref.path for pod in clearing.rivals)
        yield f"The cordon does not keep {names} off {gap.node}, so room is made for that too."
    if not evidence.all(PodDisruptionBudget).read:
        yield "Disruption budgets were not in the dump, so one may forbid this."


def _controller(pod: Pod) -> Ref:
    assert pod.controller is not None, "only a controller's pod is chosen"
    return Ref(pod.controller.kind, pod.controller.name, pod.namespace)
