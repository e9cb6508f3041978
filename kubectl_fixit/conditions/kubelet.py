"""Conditions that prove the repair of a kubelet's files."""

import re

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.nodes import on_machine, unit_stays_up
from kubectl_fixit.kube.coredns import coredns_pods
from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.kubelet.swap import at_boot
from kubectl_fixit.kube.machine import fatal_line
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.host import Host, Probe
from kubectl_fixit.model.ref import Ref


@condition
def unit_gets_past(evidence: Evidence, target: Ref, *, unit: str, sign: str) -> str | None:
    """For a unit with several faults: it stays up, or what it now dies of does not match `sign`."""

    def unmet(host: Host) -> str | None:
        line = fatal_line(host.probe(Probe.JOURNAL, unit) or "")
        return (
            None if line and not re.search(sign, line) else unit_stays_up.unmet(evidence, target, unit=unit)
        )

    return on_machine(evidence, target, unmet)


@condition
def fstab_has_no_swap(evidence: Evidence, target: Ref) -> str | None:
    def unmet(host: Host) -> str | None:
        lines = [source.where for source in at_boot(Files(host)) if not source.remedy]
        return f"swap is still turned on by {some(lines)}" if lines else None

    return on_machine(evidence, target, unmet)


@condition
def coredns_runs(evidence: Evidence, target: Ref, *, pods: int) -> str | None:
    """There are this many CoreDNS pods, each has a node, and those on this node are ready."""
    found = coredns_pods(evidence)
    if len(found) < pods:
        return f"only {len(found)} of {pods} CoreDNS pods exist"
    waiting = [pod.name for pod in found if pod.spec.node_name in ("", target.name) and not pod.ready]
    return f"not ready: {some(waiting)}" if waiting else None
