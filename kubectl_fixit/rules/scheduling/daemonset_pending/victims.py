"""Choosing the pods whose eviction makes room and does least harm."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.scheduling import CORDON, Room, requests, rooms, tolerates
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import PodDisruptionBudget
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.rules.scheduling.daemonset_pending.gaps import shared_labels

_MOST_PER_NODE = 4
_SYSTEM_PRIORITY = 1_000_000_000
_REPLACING_KINDS = ("ReplicaSet", "StatefulSet")  # A Job's pod would lose its work.
_PINNED = {
    "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
    "karpenter.sh/do-not-disrupt": "true",
    "karpenter.sh/do-not-evict": "true",
}


class Victim(NamedTuple):
    pod: Pod
    destination: str


class Clearing(NamedTuple):
    victims: list[Victim]
    rivals: list[Pod]  # Waiting pods that the cordon does not keep out of the freed room.


class Chooser:
    """Remembers what it has chosen, so that several nodes do not count on the same room or budget."""

    def __init__(self, evidence: Evidence, full_nodes: Sequence[str]) -> None:
        self._evidence = evidence
        self._elsewhere = {
            name: room
            for name, room in evidence.derived(rooms).items()
            if room.node.ready and name not in full_nodes
        }
        self._spent: Counter[Ref] = Counter()

    def clear(self, room: Room, wanted: Pod) -> Clearing | None:
        movable = sorted(filter(_can_move, room.pods), key=self._harm)
        rivals = list(self._rivals(room.without(*movable), wanted))
        elsewhere, spent = dict(self._elsewhere), self._spent.copy()
        victims: list[Victim] = []
        for pod in self._in_order(room, movable, [*rivals, wanted]):
            destination = next((name for name, other in elsewhere.items() if other.fits(pod.spec)), None)
            budgets = self._budgets(pod)
            allowed = len(budgets) < 2 and all(
                each.status.disruptions_allowed > spent[each.ref] for each in budgets
            )
            if destination and allowed and len(victims) < _MOST_PER_NODE:
                victims.append(Victim(pod, destination))
                elsewhere[destination] = _with(elsewhere[destination], pod)
                spent.update(each.ref for each in budgets)
                if _holds(room.without(*(each.pod for each in victims)), [*rivals, wanted]):
                    self._elsewhere, self._spent = elsewhere, spent
                    return Clearing(_needed(room, victims, [*rivals, wanted]), rivals)
        return None

    def _in_order(self, room: Room, movable: list[Pod], arrivals: list[Pod]) -> list[Pod]:
        """Those that make enough room by themselves come first."""
        return sorted(movable, key=lambda pod: not _holds(room.without(pod), arrivals))

    def _rivals(self, emptied: Room, wanted: Pod) -> Iterator[Pod]:
        for pod in self._evidence.all(Pod):
            waiting = not pod.spec.node_name and pod.status.phase == "Pending" and not pod.deleting
            if (
                waiting
                and pod is not wanted
                and tolerates(pod.spec.tolerations, CORDON)
                and emptied.fits(pod.spec)
            ):
                yield pod

    def _budgets(self, pod: Pod) -> list[PodDisruptionBudget]:
        budgets = self._evidence.within(PodDisruptionBudget, pod.namespace)
        return [each for each in budgets if selects(each.spec.selector, pod.metadata.labels)]

    def _harm(self, pod: Pod) -> tuple[object, ...]:
        is_alone = ready_siblings(self._evidence, pod) < 2
        is_stateful = pod.controller is not None and pod.controller.kind == "StatefulSet"
        guarded = (bool(self._budgets(pod)), pod.namespace == "kube-system", is_alone, is_stateful)
        return (*guarded, pod.spec.priority, requests(pod.spec)["memory"], pod.ref.path)


def ready_siblings(evidence: Evidence, pod: Pod) -> int:
    """The pod itself counts."""
    family = labelled(evidence, pod.namespace, shared_labels(pod.metadata.labels))
    return sum(each.ready and not each.deleting and each.controller == pod.controller for each in family)


def _can_move(pod: Pod) -> bool:
    spec, affinity = pod.spec, pod.spec.affinity
    has_data = any(
        each.empty_dir or each.host_path or each.ephemeral or each.persistent_volume_claim
        for each in spec.volumes
    )
    # Room elsewhere is worked out without these, so there might be none.
    is_tied = any(
        each.when_unsatisfiable == "DoNotSchedule" for each in spec.topology_spread_constraints
    ) or bool(
        affinity
        and any(each and each.required for each in (affinity.pod_affinity, affinity.pod_anti_affinity))
    )
    return (
        pod.controller is not None
        and pod.controller.kind in _REPLACING_KINDS
        and pod.ready
        and spec.priority < _SYSTEM_PRIORITY
        and not (pod.deleting or has_data or is_tied)
        and not tolerates(spec.tolerations, CORDON)  # Its replacement would take the room again.
        and _PINNED.items().isdisjoint(pod.metadata.annotations.items())
    )


def _needed(room: Room, victims: list[Victim], arrivals: Sequence[Pod]) -> list[Victim]:
    for victim in list(victims):
        rest = [each for each in victims if each is not victim]
        if _holds(room.without(*(each.pod for each in rest)), arrivals):
            victims = rest
    return victims


def _holds(room: Room, arrivals: Sequence[Pod]) -> bool:
    """Whether the last to arrive fits, after each of the others has taken what it can."""
    for pod in arrivals[:-1]:
        room = _with(room, pod) if room.fits(pod.spec) else room
    return room.fits(arrivals[-1].spec)


def _with(room: Room, pod: Pod) -> Room:
    return Room(room.node, [*room.pods, pod])
