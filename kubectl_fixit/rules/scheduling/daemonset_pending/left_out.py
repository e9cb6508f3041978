"""Nodes from which a taint or a label keeps a DaemonSet that was evidently meant to run there."""

import re
from collections.abc import Callable, Iterator

from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.scheduling import Room, blocking_taints, rooms, tolerates, wants_node
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Node, Taint
from kubectl_fixit.model.records.workloads import DaemonSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.rules.scheduling.daemonset_pending.template import tolerate_fix

_ROLE = "node-role.kubernetes.io/"
_RENAMED_TAINTS = {f"{_ROLE}control-plane": f"{_ROLE}master", f"{_ROLE}master": f"{_ROLE}control-plane"}
_NOT_READY = Taint(key="node.kubernetes.io/not-ready", effect="NoSchedule")
_NETWORK_PLUGIN = re.compile(r"flannel|calico-node|canal|weave-net|antrea-agent|^(cilium|aws-node)(-\w{5})?$")


def left_out(evidence: Evidence, daemon: DaemonSet) -> Iterator[Finding]:
    tolerations = daemon.spec.template.spec.tolerations

    def lacks_network(room: Room, _: Taint) -> bool:
        ready = room.node.status.condition("Ready")
        return (
            ready is not None
            and "NetworkPluginNotReady" in ready.message
            and evidence.has_lasted(ready.last_transition_time)
            and not any(_NETWORK_PLUGIN.search(pod.name) for pod in room.pods)
        )

    def is_renamed(_: Room, taint: Taint) -> bool:
        other_name = _RENAMED_TAINTS.get(taint.key)
        return other_name is not None and tolerates(tolerations, Taint(other_name, taint.value, taint.effect))

    if _NETWORK_PLUGIN.search(daemon.name) and (missed := _missed(evidence, daemon, lacks_network)):
        cause = "It is the network plugin, without which a node stays NotReady."
        yield from _finding(evidence, daemon, missed, cause, is_needed=True)
    elif any(each.key in _RENAMED_TAINTS for each in tolerations) and (
        missed := _missed(evidence, daemon, is_renamed)
    ):
        other_name = _RENAMED_TAINTS[next(iter(missed.values())).key]
        cause = f"It tolerates {other_name}, the same taint under its other name."
        yield from _finding(evidence, daemon, missed, cause, is_needed=False)


def selects_no_node(evidence: Evidence, daemon: DaemonSet) -> Iterator[Finding]:
    """Its selector misses every node, but only by capitals or by the control plane's old name."""
    if daemon.status.desired_number_scheduled or not daemon.metadata.uid:
        return
    labels = {label for node in evidence.all(Node) for label in node.metadata.labels.items()}
    missing = [each for each in daemon.spec.template.spec.node_selector.items() if each not in labels]
    if len(missing) != 1:
        return
    key, value = missing[0]
    meant = (_RENAMED_TAINTS.get(key, key).lower(), value.lower())
    for near in sorted(each for each in labels if (each[0].lower(), each[1].lower()) == meant)[:1]:
        yield Finding(
            object=daemon.ref,
            severity=Severity.WARNING,
            summary=f"It runs nowhere: no node has the label {key}={value}.",
            cause=f"Nodes have {'='.join(near)} instead.",
            fixes=[manual_fix("correct its nodeSelector", f"kubectl edit {daemon.ref.kubectl}")],
        )


def _missed(
    evidence: Evidence, daemon: DaemonSet, belongs: Callable[[Room, Taint], bool]
) -> dict[str, Taint]:
    """The nodes that it selects and belongs on, each with the one taint that is in its way."""
    spec, uid, missed = daemon.spec.template.spec, daemon.metadata.uid, {}
    for name, room in evidence.derived(rooms).items() if uid else ():
        # The controller itself adds tolerations for the other node.kubernetes.io taints.
        blocking = [
            each
            for each in blocking_taints(spec, room.node)
            if not each.key.startswith("node.kubernetes.io/")
            or (each.key, each.effect) == (_NOT_READY.key, _NOT_READY.effect)
        ]
        if (
            len(blocking) == 1
            and belongs(room, blocking[0])
            and wants_node(spec, room.node)
            and not any(pod.controller and pod.controller.uid == uid for pod in room.pods)
        ):
            missed[name] = blocking[0]
    return missed


def _finding(
    evidence: Evidence, daemon: DaemonSet, missed: dict[str, Taint], cause: str, is_needed: bool
) -> Iterator[Finding]:
    taint = next(iter(missed.values()))
    nodes = [name for name, each in missed.items() if each == taint]
    if raw := evidence.raw(daemon.ref):
        yield Finding(
            object=daemon.ref,
            severity=Severity.CRITICAL if is_needed else Severity.WARNING,
            summary=f"No pod on {some(nodes)}: the taint {taint} is not tolerated.",
            cause=cause,
            fixes=[tolerate_fix(daemon, raw, taint, nodes)],
            explains={(Ref("Node", name), Symptom.NOT_READY) for name in nodes if is_needed},
            related={Ref("Node", name) for name in missed},
        )
