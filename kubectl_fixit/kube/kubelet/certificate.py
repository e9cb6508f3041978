"""The client certificate with which a kubelet signs in to the API server."""

import base64
from contextlib import suppress
from datetime import datetime
from posixpath import dirname, join
from typing import Any, NamedTuple

from kubectl_fixit.kube.edits.documents import Document, parse
from kubectl_fixit.kube.kubelet.config import KUBECONFIG, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.state import died_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue

EXPIRED = Clue(
    "kubelet-certificate-expired",
    r"bootstrap client certificate(?: in (?P<path>\S+))? is expired(?:: (?P<date>\d{4}-\d\d-\d\d))?",
)
ROTATED = "/var/lib/kubelet/pki/kubelet-client-current.pem"


class Certificate(NamedTuple):
    kubeconfig: str
    path: str  # Empty if the kubeconfig embeds it.
    subject: str
    not_after: datetime


def kubeconfig_of(kubelet: Kubelet) -> Document | None:
    path = kubelet.value(KUBECONFIG)
    file = kubelet.files.read(path) if path.startswith("/") else None
    return parse(file) if file else None


def current(kubeconfig: Document, kind: str) -> dict[str, Any]:
    """The "user" or the "cluster" of the current context."""

    def named(kind: str, name: object) -> dict[str, Any]:
        listed = kubeconfig.get(f"{kind}s")
        entries = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        found = next(
            (each.get(kind) for each in entries if each.get("name") == name or len(entries) == 1), None
        )
        return found if isinstance(found, dict) else {}

    return named(kind, named("context", kubeconfig.get("current-context")).get(kind))


def client_certificate(evidence: Evidence) -> Certificate | None:
    """None if there is none to read, as with a token."""
    kubelet = find_kubelet(evidence)
    kubeconfig = kubeconfig_of(kubelet) if kubelet else None
    if not kubelet or not kubeconfig:
        return None
    user, path = current(kubeconfig, "user"), kubeconfig.file.path
    if embedded := user.get("client-certificate-data"):
        with suppress(ValueError):
            return _read(base64.b64decode(str(embedded)).decode(), path, "")
    elif named := user.get("client-certificate"):
        file = join(dirname(path), str(named))
        return _read(kubelet.files.text(file), path, file)
    return None


def rotated_certificate(kubelet: Kubelet) -> Certificate | None:
    return _read(kubelet.files.text(ROTATED), "", ROTATED)


def expired_certificate(evidence: Evidence) -> Certificate | None:
    """By our clock, or by the node's if the kubelet names this very certificate's last day."""
    certificate = evidence.derived(client_certificate)
    if not certificate:
        return None
    dates = [match.groups["date"] for match in died_of(evidence, EXPIRED)]
    has_expired = certificate.not_after < evidence.now or f"{certificate.not_after:%Y-%m-%d}" in dates
    return certificate if has_expired else None


def _read(pem: str, kubeconfig: str, path: str) -> Certificate | None:
    if "BEGIN CERTIFICATE" not in pem:
        return None
    from cryptography import x509

    with suppress(ValueError):
        certificate = x509.load_pem_x509_certificates(pem[pem.find("-----") :].encode(errors="replace"))[0]
        return Certificate(
            kubeconfig, path, certificate.subject.rfc4514_string(), certificate.not_valid_after_utc
        )
    return None
