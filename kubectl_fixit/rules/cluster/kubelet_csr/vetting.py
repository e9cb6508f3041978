"""Whether a request asks for exactly what a node's kubelet should have."""

import base64
import ipaddress
import re
from collections import Counter
from typing import NamedTuple

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import CertificateSigningRequest, Node

NODE_USER = "system:node:"

_NODES = "system:nodes"
_SERVING_USAGES = {"digital signature", "key encipherment", "server auth"}
# A node reports its own addresses, so having one there does not make it the node's.
_CLUSTER_NAME = re.compile(r"^kubernetes(\.default)?$|\.svc(\.|$)|\*")


class Asked(NamedTuple):
    common_names: list[str]
    organizations: list[str]
    names: list[str]  # DNS names and IP addresses.
    flaw: str


def asked_for(request: CertificateSigningRequest) -> Asked:
    from cryptography import x509
    from cryptography.exceptions import UnsupportedAlgorithm

    try:
        parsed = x509.load_pem_x509_csr(base64.b64decode(request.spec.request))
        extensions, is_signed = [each.value for each in parsed.extensions], parsed.is_signature_valid
        common_names, organizations = (
            [str(each.value) for each in parsed.subject.get_attributes_for_oid(oid)]
            for oid in (x509.NameOID.COMMON_NAME, x509.NameOID.ORGANIZATION_NAME)
        )
    except (
        ValueError,
        UnsupportedAlgorithm,
        x509.InvalidVersion,
        x509.DuplicateExtension,
        x509.UnsupportedGeneralNameType,
    ):
        return Asked([], [], [], "it cannot be read")
    names = [name for each in extensions if isinstance(each, x509.SubjectAlternativeName) for name in each]
    flaw = "" if is_signed else "its signature is wrong"
    if any(isinstance(each, x509.BasicConstraints) and each.ca for each in extensions):
        flaw = "it asks to be a certificate authority"
    if not names or not all(isinstance(name, x509.DNSName | x509.IPAddress) for name in names):
        flaw = "it must ask for host names or addresses, and nothing else"
    return Asked(common_names, organizations, [str(name.value) for name in names], flaw)


def objection(evidence: Evidence, request: CertificateSigningRequest, asked: Asked, node: Node) -> str:
    """Why the request must not be approved; empty if it may be."""
    user, spec = NODE_USER + node.name, request.spec
    if spec.username != user or _NODES not in spec.groups:
        return f"it was sent by {spec.username}, not by the node"
    if asked.flaw:
        return asked.flaw
    if (asked.common_names, asked.organizations) != ([user], [_NODES]):
        return f"its subject is not O={_NODES}, CN={user}"
    if "server auth" not in spec.usages or not set(spec.usages) <= _SERVING_USAGES:
        return f"it asks for the usages {', '.join(spec.usages)}"
    own, holders = _addresses(node), evidence.derived(_holders)
    for name in map(_canonical, asked.names):
        if name not in own:
            return f"it asks for {name}, which is no address of the Node"
        if holders[name] > 1 or _CLUSTER_NAME.search(name):
            return f"it asks for {name}, which is not this node's alone"
    return ""


def _addresses(node: Node) -> set[str]:
    return {_canonical(each.address) for each in node.status.addresses}


def _holders(evidence: Evidence) -> Counter[str]:
    return Counter(address for node in evidence.all(Node) for address in _addresses(node))


def _canonical(name: str) -> str:
    try:
        return str(ipaddress.ip_address(name))
    except ValueError:
        return name.lower()
