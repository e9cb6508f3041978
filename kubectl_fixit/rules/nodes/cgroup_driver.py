"""The kubelet and the container runtime use different cgroup drivers."""

from collections.abc import Iterator

from kubectl_fixit.fixes.node import restart_fix, restart_risk
from kubectl_fixit.kube.kubelet.cgroups import NOT_A_SLICE, Mismatch, cgroup_mismatch
from kubectl_fixit.kube.kubelet.config import CGROUP_DRIVER
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.obstacles import CGROUPS
from kubectl_fixit.kube.kubelet.runtime import DIFFERS_FROM_DOCKER
from kubectl_fixit.kube.kubelet.state import logged, node_ref
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import (
    fatal_finding,
    log_finding,
    look_further,
    on_node,
    quotes,
    unsettled_matches,
)

_PODS_RESTART = "Pods that run now were made the other way: drain the node and reboot it to be rid of them."


def check(evidence: Evidence) -> Iterator[Finding]:
    if not (mismatch := cgroup_mismatch(evidence)):
        return
    runtime, ours, theirs, is_fatal = mismatch
    what = f"its cgroup driver is {ours.name} and {runtime}'s is {theirs.name}"
    proof = [
        f"The kubelet uses {ours.name}, by {ours.where}.",
        f"{runtime} uses {theirs.name}, by {theirs.where}.",
    ]
    fixes = [_align(evidence, mismatch)]
    if is_fatal:
        yield fatal_finding(evidence, what=what, cause="The two must agree.", proof=proof, fixes=fixes)
        return
    node, refusals = node_ref(evidence), logged(evidence, NOT_A_SLICE)
    starts_no_pod = theirs.name == "systemd"
    yield Finding(
        object=node,
        severity=Severity.CRITICAL if starts_no_pod else Severity.WARNING,
        summary=f"The kubelet on {node.name} disagrees with its runtime: {what}.",
        cause=(
            "The runtime refuses the cgroup paths that the kubelet gives it, so no new pod starts."
            if starts_no_pod
            else (
                "Two managers then own the same cgroups. Under cgroup v2, pods are killed and restarted at "
                "random."
            )
        ),
        evidence=[*proof, *quotes(refusals)],
        fixes=fixes,
    )


def _align(evidence: Evidence, mismatch: Mismatch) -> Fix:
    """Towards systemd, but for Docker, whose restart would stop every container."""
    runtime, _, theirs, is_fatal = mismatch
    if is_fatal or theirs.name == "systemd":
        fix = Fix(
            strategy="align",
            risk=restart_risk(evidence) if is_fatal else Risk.DISRUPTIVE,
            summary=f"set the kubelet's cgroup driver to {theirs.name} and restart it",
            consequences=() if is_fatal else (_PODS_RESTART,),
        )
        return restart_fix(
            evidence, lambda each: set_option(each, CGROUP_DRIVER, theirs.name), fix, clears=CGROUPS
        )
    if to_systemd := theirs.to_systemd:
        summary = "set SystemdCgroup = true, and restart containerd and the kubelet"
        fix = Fix(strategy="align", risk=Risk.DISRUPTIVE, summary=summary, consequences=(_PODS_RESTART,))
        return restart_fix(evidence, lambda each: each.with_file(to_systemd()), fix, runtime=runtime)
    setting = (
        "SystemdCgroup = true in the runc options"
        if runtime == "containerd"
        else 'cgroup_manager = "systemd"'
    )
    return manual_fix(
        f"make {runtime} use systemd",
        f"Set {setting} of {runtime}'s configuration.",
        f"systemctl restart {runtime} kubelet",
        _PODS_RESTART,
    )


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, matches in unsettled_matches(evidence, [DIFFERS_FROM_DOCKER]):
        ours, theirs = matches[-1].groups["kubelet"], matches[-1].groups["runtime"]
        what = f"its cgroup driver is {ours} and docker's is {theirs}"
        yield from log_finding(
            evidence, name, matches, what=what, cause="The two must agree.", fix=_by_hand(theirs)
        )
    for name, matches in unsettled_matches(evidence, [NOT_A_SLICE]):
        yield Finding(
            object=Ref("Node", name),
            severity=Severity.CRITICAL,
            summary=(
                f"No new pod starts{on_node(name)}: the kubelet and its runtime use different cgroup drivers."
            ),
            cause="The runtime uses systemd, and refuses the cgroupfs paths that the kubelet gives it.",
            evidence=quotes(matches),
            fixes=[_by_hand("systemd")],
            confirmed=False,
            next_command=look_further(evidence, name),
        )


def _by_hand(driver: str) -> Fix:
    return manual_fix(
        f"set the kubelet's cgroup driver to {driver}",
        f"Set cgroupDriver: {driver} in the kubelet's config file. A --cgroup-driver flag overrides it.",
        "systemctl restart kubelet",
    )


RULE = Rule(
    name="cgroup-driver",
    title="The kubelet and its runtime use different cgroup drivers",
    cause=(
        "One uses systemd and the other cgroupfs. With Docker, up to 1.23, the kubelet exits. With "
        "containerd or CRI-O it runs, but pods fail to start or restart for no clear reason."
    ),
    evidence="The kubelet's `cgroupDriver` against the runtime's configuration; or the error in a log.",
    healthy=(
        "Kubelets from 1.31 with containerd 2 or CRI-O, which ask the runtime. cri-dockerd. A systemd "
        "kubelet with a cgroupfs containerd under cgroup v1."
    ),
    strategies={
        "align": (
            "With Docker, gives the kubelet Docker's driver: safe. Otherwise moves the side that uses "
            "cgroupfs to systemd and restarts it: disruptive."
        )
    },
    check=check,
    needs_node=True,
    fixed_first=True,
    consults=(Node,),
    clues=(DIFFERS_FROM_DOCKER, NOT_A_SLICE),
    hints=hints,
)
