"""Other Services that an earlier range left behind, the API's own above all."""

from dataclasses import replace

from msgspec import structs

from kubectl_fixit.kube.networks import is_within, nth
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, manual_fix
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.rules.network.dns_service_ip.ranges import API_SERVICE, Ranges


def stray_services(evidence: Evidence, ranges: Ranges, dns: Service | None) -> Finding | None:
    strays = [
        service
        for service in evidence.all(Service)
        if service is not dns and service.ref != API_SERVICE and any(map(ranges.is_stray, service.addresses))
    ]
    listed = some(f"{each.ref.path} ({each.spec.cluster_ip})" for each in strays)
    recreate = f"These work, but cannot get their addresses back once deleted: {listed}." if strays else ""
    if ranges.api_address and ranges.meant and not is_within(ranges.api_address, ranges.meant):
        return _api_left_behind(ranges, recreate)
    if not strays:
        return None
    return Finding(
        object=strays[0].ref,
        severity=Severity.INFO,
        summary=f"{count(len(strays), 'Service')} outside the Service range.",
        cause=recreate,
        evidence=list(ranges.describe()),
        fixes=[
            manual_fix(
                "recreate each when it suits", "Save it, delete it, and create it without its clusterIP."
            )
        ],
    )


def with_strays(finding: Finding, strays: Finding) -> Finding:
    """One change of range is one finding. What the move does not mend follows it as manual steps."""
    steps = (f"{strays.object}: {strays.summary} {strays.cause}", *strays.fixes[0].manual)
    fixes = [structs.replace(fix, manual=(*fix.manual, *steps)) for fix in finding.fixes]
    return replace(
        finding,
        evidence=[*finding.evidence, steps[0]],
        fixes=fixes,
        related={*finding.related, strays.object},
    )


def _api_left_behind(ranges: Ranges, others: str) -> Finding:
    old, new = ranges.api_address, nth(ranges.meant[0], 1)
    return Finding(
        object=API_SERVICE,
        severity=Severity.WARNING,
        summary=f"Pods reach the API at {old}, outside the range {ranges.meant[0]}.",
        cause=(
            f"A certificate made for the new range names {new} only, and then their TLS fails. {others}"
        ).strip(),
        evidence=list(ranges.describe()),
        fixes=[
            manual_fix(
                "check the certificate, then let the server recreate the Service",
                "See its addresses: sudo openssl x509 -noout -ext subjectAltName "
                "-in /etc/kubernetes/pki/apiserver.crt",
                f"Only if it names {new} (renewing adds no address): kubectl delete {API_SERVICE.kubectl}",
                "Recreate the pods that call the API: each keeps the address that it was started with.",
            )
        ],
    )
