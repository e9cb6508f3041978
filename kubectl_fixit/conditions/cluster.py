"""Conditions on admission, discovery and certificates."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.kube.namespaces import DISCOVERY_FAILURE, complaint
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import CertificateSigningRequest, Namespace
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import ABSENT, Missing


@condition
def webhooks_not_called(evidence: Evidence, target: Ref, *, names: list[str], probe: Json) -> str | None:
    """A dry-run create of `probe` does not fail on any of these webhooks."""
    refusal = evidence.source.try_create(probe)
    is_theirs = isinstance(refusal, str) and any(f'webhook "{name}"' in refusal for name in names)
    return f"writes still fail: {refusal}" if is_theirs else None


@condition
def deletion_resumed(evidence: Evidence, target: Ref, *, api: str) -> str | None:
    """The namespace is gone, or its controller no longer stops at this group and version."""
    namespace = evidence.get(Namespace, target.name)
    if isinstance(namespace, Missing):
        return None if namespace is ABSENT else not_there(target, namespace)
    return f"{target} still waits for {api}" if f"{api}:" in complaint(namespace, DISCOVERY_FAILURE) else None


@condition
def certificate_issued(evidence: Evidence, target: Ref) -> str | None:
    request = evidence.get(CertificateSigningRequest, target.name)
    if isinstance(request, Missing):
        return not_there(target, request)
    if failed := request.status.condition("Failed"):
        return f"the signer refused {target}: {failed.message}"
    return None if request.status.certificate else f"no signer has issued a certificate for {target}"
