"""What a pasted error says of the DNS address, when there is no Service to compare it with."""

from collections.abc import Iterator

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Effect, Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.rules.network.dns_service_ip.resolvers import KUBE_DNS

_INVALID = r'Service "(?:kube-dns|coredns)" is invalid: .{0,40}?Invalid value: .{0,12}?"(?P<ip>[\da-f.:]+)"'

IMMUTABLE = Clue("dns-immutable", _INVALID + r".{0,60}?: (?:field is immutable|may not change once set)")
TAKEN = Clue("dns-taken", _INVALID + r".{0,120}?provided IP is already allocated")
OUT_OF_RANGE = Clue(
    "dns-out-of-range",
    _INVALID + r".{0,160}?(?:not in the valid range|does not match the current range)"
    r"(?:\. The range of valid IPs is (?P<range>[\da-f.:]+/\d+))?",
)
RESOLV_CONF = Clue("pod-resolv-conf", r"search [\w-]+\.svc\.[\w. -]{1,400}? nameserver (?P<ip>[\da-f.:]+)")
NO_REPLY = Clue(
    "service-lookup",
    r"lookup \S{1,200}\.svc\.\S{1,60} on (?P<ip>[\d.]+):53: read udp \S+ "
    r"(?:i/o timeout|read: connection refused)",
)


def last_address(evidence: Evidence, clue: Clue) -> str:
    matches = evidence.logs.find(clue)
    return matches[-1].groups["ip"] if matches else ""


def rejected_update(service: Ref) -> set[Effect]:
    """The error does not name the namespace."""
    return {(ref, Symptom.REJECTED_UPDATE) for ref in (service, Ref(service.kind, service.name))}


def move_by_hand(address: str) -> Fix:
    return manual_fix(
        f"move kube-dns to {address}; do not wipe etcd, and do not delete it first",
        "Save it: kubectl get service/kube-dns -n kube-system -o yaml > kube-dns.yaml",
        f"Create a copy under another name with clusterIP {address}. "
        "Go on only if that works and its endpoints fill.",
        f"Delete kube-dns and the copy, and at once create kube-dns at {address} from the saved file.",
        f"Set every kubelet's clusterDNS to {address}, and recreate the pods that have the old address.",
    )


def from_log(evidence: Evidence) -> Iterator[Finding]:
    if evidence.get(Service, KUBE_DNS.name, KUBE_DNS.namespace):
        return
    if address := last_address(evidence, IMMUTABLE):
        summary = f"kube-dns could not be moved to {address}."
        cause = (
            "It exists at another address, "
            "as when etcd still holds an earlier cluster or the Service range changed."
        )
        fix = move_by_hand(address)
    elif address := last_address(evidence, TAKEN):
        summary, cause = (
            f"kube-dns could not be created at {address}.",
            "Another Service has taken that address.",
        )
        fix = manual_fix(
            "move that Service, then create kube-dns",
            f"Find it: kubectl get services -A | grep -wF {address}",
            "Save and delete it, create kube-dns, then create it again without its clusterIP.",
        )
    elif address := last_address(evidence, OUT_OF_RANGE):
        valid = evidence.logs.find(OUT_OF_RANGE)[-1].groups["range"]
        summary, cause = (
            f"kube-dns could not be created at {address}.",
            f"That is outside the server's Service range{valid and f', {valid}'}.",
        )
        fix = manual_fix(
            "make them agree", "Correct the range, or the address in the DNS manifest and every kubelet."
        )
    else:
        return
    yield Finding(
        object=KUBE_DNS,
        severity=Severity.CRITICAL,
        summary=summary,
        cause=cause,
        fixes=[fix],
        confirmed=False,
        next_command="kubectl fixit diagnose dns-service-ip --context CONTEXT",
        explains=rejected_update(KUBE_DNS),
    )
