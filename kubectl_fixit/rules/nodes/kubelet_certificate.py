"""The kubelet's client certificate has expired."""

import shlex
from collections.abc import Iterator

from kubectl_fixit.kube.kubelet.certificate import (
    EXPIRED,
    ROTATED,
    Certificate,
    client_certificate,
    expired_certificate,
    rotated_certificate,
)
from kubectl_fixit.kube.kubelet.config import find_kubelet
from kubectl_fixit.kube.kubelet.state import died_of, kubelet_is_up, node_ref, own_node
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import UNNAMED, log_finding, quotes, unsettled_matches

_CAUSE = (
    "It renews its certificate only while that is still valid, so a machine that was off or cut off misses "
    "its turn. An error about a missing bootstrap-kubelet.conf is only a consequence."
)


def check(evidence: Evidence) -> Iterator[Finding]:
    kubelet, certificate = find_kubelet(evidence), expired_certificate(evidence)
    if not kubelet or not certificate:
        return
    node, said = node_ref(evidence), died_of(evidence, EXPIRED)
    rotated = rotated_certificate(kubelet)
    has_newer = not certificate.path and rotated is not None and rotated.not_after > evidence.now
    severity = _severity(evidence, bool(said), has_newer)
    holder = (
        f"{certificate.kubeconfig} points to {certificate.path}"
        if certificate.path
        else certificate.kubeconfig
    )
    yield Finding(
        object=node,
        severity=severity,
        summary=(
            f"The kubelet's client certificate on {node.name} expired on {certificate.not_after:%Y-%m-%d}."
        ),
        cause=f"{certificate.kubeconfig} embeds an old one and ignores the renewed {ROTATED}."
        if has_newer
        else _CAUSE,
        evidence=[
            f"{holder}: {certificate.subject}, valid until {certificate.not_after:%Y-%m-%d %H:%M} UTC",
            *quotes(said),
        ],
        fixes=[
            _use_rotated(certificate)
            if has_newer
            else _renew(_subject_name(certificate, node.name), certificate.kubeconfig)
        ],
        confirmed=severity is Severity.CRITICAL or evidence.hosts[0].machine.running,
        explains=[(node, Symptom.NOT_READY)] if severity is Severity.CRITICAL else (),
    )


def _severity(evidence: Evidence, is_logged: bool, has_newer: bool) -> Severity:
    """A copy of a node's files may be older than the certificate's end, which then proves nothing."""
    node = own_node(evidence)
    if is_logged:
        return Severity.CRITICAL
    if evidence.hosts[0].machine.running:
        return Severity.WARNING if has_newer and kubelet_is_up(evidence) else Severity.CRITICAL
    if not node:
        return Severity.WARNING
    return Severity.INFO if node.ready else Severity.CRITICAL


def _subject_name(certificate: Certificate, default: str) -> str:
    return certificate.subject.partition("CN=system:node:")[2].partition(",")[0] or default


def _renew(name: str, kubeconfig: str) -> Fix:
    user = shlex.quote(f"system:node:{'NODE' if name == UNNAMED else name}")
    return manual_fix(
        "issue a new kubeconfig for this node from the cluster's CA",
        "Check the node's clock with `date`.",
        f"Back up {kubeconfig}, and move /var/lib/kubelet/pki/kubelet-client-* to the backup.",
        "On a control-plane node, with the cluster's kubeadm configuration in kubeadm.yaml: kubeadm "
        f"kubeconfig user --config kubeadm.yaml --org system:nodes --client-name {user} > kubelet.conf",
        f"Copy that to {kubeconfig} on the node, and run: systemctl restart kubelet",
        f"Once {ROTATED} exists again, name it as client-certificate and client-key in {kubeconfig}, in "
        "place of the embedded data, and restart once more.",
        "`kubeadm certs renew` skips this certificate. Never give a kubelet admin.conf.",
    )


def _use_rotated(certificate: Certificate) -> Fix:
    return manual_fix(
        "point the kubeconfig at the renewed certificate",
        f"In {certificate.kubeconfig}, replace client-certificate-data and client-key-data with "
        f"client-certificate and client-key, both set to {ROTATED}.",
        "systemctl restart kubelet",
    )


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, matches in unsettled_matches(
        evidence, [EXPIRED], lambda each: each.derived(client_certificate)
    ):
        said = matches[-1].groups
        yield from log_finding(
            evidence,
            name,
            matches,
            what="its client certificate "
            + (f"expired on {said['date']}" if said["date"] else "has expired"),
            cause=_CAUSE,
            fix=_renew(name, said["path"] or "/etc/kubernetes/kubelet.conf"),
        )


RULE = Rule(
    name="kubelet-certificate",
    title="The kubelet's client certificate has expired",
    cause=(
        "The kubelet renews its certificate by signing in with the old one. After a year switched off or "
        "cut off, it can no longer do so. A new one needs the cluster's CA key, so the fix is printed, not "
        "applied."
    ),
    evidence="The end date of the certificate that the kubelet's kubeconfig names; or the error in a log.",
    healthy=(
        "A missing bootstrap-kubelet.conf, which kubeadm deletes after a join. Old certificates beside the "
        "current one. In a copy of a node's files whose Node is Ready, an expired one is only a note."
    ),
    check=check,
    needs_node=True,
    consults=(Node,),
    clues=(EXPIRED,),
    hints=hints,
)
