"""Kubelets that wait for someone to approve their serving certificates."""

from collections import defaultdict
from collections.abc import Iterator

from kubectl_fixit.conditions.cluster import certificate_issued
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, manual_fix
from kubectl_fixit.model.records.cluster import CertificateSigningRequest, Node
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.source import ABSENT
from kubectl_fixit.model.steps import Wait
from kubectl_fixit.rules.cluster.kubelet_csr.vetting import NODE_USER, Asked, asked_for, objection

_SIGNER = "kubernetes.io/kubelet-serving"
_APPROVED = {
    "type": "Approved",
    "status": "True",
    "reason": "KubectlFixit",
    "message": "The requester and the names match the Node.",
}
_Pending = list[tuple[CertificateSigningRequest, Asked]]


def _check(evidence: Evidence) -> Iterator[Finding]:
    for name, pending in _pending_by_node(evidence).items():
        evidence.all(Node)  # One list serves every node, and shows shared addresses.
        node = evidence.get(Node, name)
        oldest = pending[0][0].metadata.creation_timestamp
        if node is not ABSENT and evidence.has_lasted(oldest):
            yield _finding(evidence, name, node or None, pending)


def _pending_by_node(evidence: Evidence) -> dict[str, _Pending]:
    """Oldest first, and only those since the node was last given a certificate."""
    serving = [each for each in evidence.all(CertificateSigningRequest) if _is_for_serving(each)]
    nodes: dict[str, _Pending] = defaultdict(list)
    for request in sorted(
        serving, key=lambda each: (each.metadata.creation_timestamp or evidence.now, each.name)
    ):
        if request.status.certificate:
            nodes.pop(request.spec.username.removeprefix(NODE_USER), None)
        elif not request.status.conditions:
            asked = asked_for(request)
            users = [
                name for name in (request.spec.username, *asked.common_names) if name.startswith(NODE_USER)
            ]
            if users:
                nodes[users[0].removeprefix(NODE_USER)].append((request, asked))
    return nodes


def _is_for_serving(request: CertificateSigningRequest) -> bool:
    spec = request.spec
    is_serving = spec.signer_name == _SIGNER if spec.signer_name else "server auth" in spec.usages
    return is_serving and bool(request.metadata.uid)


def _finding(evidence: Evidence, name: str, node: Node | None, pending: _Pending) -> Finding:
    objections = {
        request.name: objection(evidence, request, asked, node) if node else "the Node was not read"
        for request, asked in pending
    }
    sound = [(request, asked) for request, asked in pending if not objections[request.name]]
    raws = [raw for request, _ in sound if (raw := evidence.raw(request.ref))]
    names = sorted({each for _, asked in sound for each in asked.names})
    refused = {request: why for request, why in objections.items() if why}
    return Finding(
        object=Ref("Node", name),
        severity=Severity.WARNING,
        summary=f"Node {name} has {count(len(pending), 'unapproved request')} for a serving certificate.",
        cause="Kubernetes never approves these itself. Without the certificate, kubectl logs, exec and "
        "metrics-server fail on this node with `tls: internal error`.",
        evidence=[
            *(
                [f"{some((each.name for each, _ in sound), 3)}: from the node, for {some(names)}"]
                if sound
                else []
            ),
            *(f"{request} is not safe to approve: {why}" for request, why in list(refused.items())[:5]),
        ],
        fixes=[_approve(raws, name, names) if raws else _review(next(iter(objections)))],
        related=[request.ref for request, _ in pending],
    )


def _approve(raws: list[Json], node: str, names: list[str]) -> Fix:
    # A patch of the request itself is answered with 200 and ignored.
    approvals = [
        patch(
            f"approve {raw['metadata']['name']}",
            raw,
            {"/status/conditions": [_APPROVED]},
            subresource="approval",
            replace=True,
            no_return=True,
        )
        for raw in raws
    ]
    issued = Wait(name="the certificate is issued", condition=certificate_issued.of(approvals[-1].target))
    return Fix(
        strategy="approve",
        risk=Risk.DISRUPTIVE,
        summary=f"approve {count(len(raws), 'request')} whose requester and names match the Node",
        consequences=(f"The cluster's authority certifies {node} as {some(names, 20)}.",),
        steps=(*approvals, issued),
        not_undone="An approval cannot be withdrawn, and Kubernetes revokes no certificate.",
        manual=("This recurs at each rotation. To end that, run an approver such as kubelet-csr-approver.",),
    )


def _review(request: str) -> Fix:
    return manual_fix(
        "find out who sent it, and why",
        f"kubectl describe certificatesigningrequest/{request}",
        f"If it is not the kubelet's own, or is out of date: kubectl certificate deny {request}",
    )


RULE = Rule(
    name="kubelet-csr",
    title="A kubelet's serving certificate waits for approval",
    cause="With `serverTLSBootstrap`, a kubelet asks the cluster for a serving certificate, and no built-in "
    "controller approves that. Until someone does, `kubectl logs`, `exec` and metrics fail on the node: at "
    "once on a new one, or when the old certificate expires.",
    evidence=f"A `{_SIGNER}` request has been Pending for `--min-age`, its Node exists, and no later "
    "request of that node was issued.",
    healthy="Requests for other signers; those of a node that has left; old ones that a later one replaced.",
    strategies={
        "approve": "Approves a request only if the node itself sent it, for its own subject and serving "
        "usages, and every name in it is an address of that Node and of no other. Then waits for the "
        "certificate. `disruptive`, with no undo."
    },
    check=_check,
    reads=(CertificateSigningRequest,),
    consults=(Node,),
    writes=(
        Grant("certificates.k8s.io", "certificatesigningrequests/approval", "update"),
        Grant("certificates.k8s.io", "signers", "approve", names=(_SIGNER,)),
    ),
)
