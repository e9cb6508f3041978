"""Endpoints that list a pod at an address which it no longer has, on a server of any age."""

from collections.abc import Iterator

from kubectl_fixit.kube.networks import same_family
from kubectl_fixit.kube.prose import count
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, manual_fix
from kubectl_fixit.model.records.network import Endpoints, Service
from kubectl_fixit.model.records.pods import Pod


def has_settled(evidence: Evidence, pod: Pod) -> bool:
    ready = pod.status.condition("Ready")
    return evidence.has_lasted((ready and ready.last_transition_time) or pod.metadata.creation_timestamp)


def old_addresses(
    evidence: Evidence, service: Service, endpoints: Endpoints, pods: list[Pod]
) -> Iterator[Finding]:
    current = {pod.name: pod for pod in pods}
    moved = [
        f"{pod.name} is listed at {address.ip}, and has {pod.status.pod_ip}"
        for address in endpoints.all_addresses
        if address.target_ref
        and (pod := current.get(address.target_ref.name))
        and pod.status.pod_ip not in ("", address.ip)
        and same_family(pod.status.pod_ip, address.ip)
        and pod.ready
        and not pod.deleting
        and has_settled(evidence, pod)
    ]
    if moved:
        yield Finding(
            object=service.ref,
            severity=Severity.WARNING,  # Most traffic follows EndpointSlices, which may be right.
            summary=f"Its Endpoints list {count(len(moved), 'pod')} at an old address.",
            cause="The endpoints controller has not kept them up to date.",
            evidence=moved[:10],
            fixes=[
                manual_fix(
                    "get the controller working; while it is not, deleted Endpoints do not come back",
                    "Check that kube-controller-manager runs, and read its log.",
                    f"Then wake it: kubectl annotate {service.ref.kubectl} --overwrite synced=$(date +%s)",
                )
            ],
        )
