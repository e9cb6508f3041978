"""Why the API server cannot reach a Service that it calls, for a webhook or an aggregated API."""

import re
from typing import NamedTuple

from kubectl_fixit.kube.pod_sets import POD_SET_KINDS, PodSet, declared_ports, pod_sets, workloads_known
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text, has_labels
from kubectl_fixit.kube.service_names import contains_words, stem
from kubectl_fixit.kube.services import BACKEND_KINDS, backends
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.extensions import ServiceReference
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import ABSENT

OUTAGE_KINDS = (Service, *POD_SET_KINDS, *BACKEND_KINDS)

_IDENTITY_LABELS = (
    "app.kubernetes.io/instance",
    "app.kubernetes.io/name",
    "app.kubernetes.io/part-of",
    "app",
)
_COMMON_WORDS = {"service", "svc", "server", "api", "controller", "manager", "system", "kube", "k8s"}
_SERVES_ADMISSION = re.compile(r"webhook|admission")


class Outage(NamedTuple):
    service: Ref
    problem: str  # A clause: "Service a/b does not exist".
    workloads: list[Ref]  # What should be behind the Service.
    is_gone: bool = False
    is_orphaned: bool = False  # Gone, and nothing is left that it could have served.
    is_empty: bool = False

    @property
    def repair(self) -> str:
        if self.is_gone:
            return f"Recreate {self.service} from the chart or manifest that installed it."
        if self.is_empty:
            return f"Bring its pods back: kubectl describe {(self.workloads or [self.service])[0].kubectl}"
        return f"Make the two ports agree: kubectl get {self.service.kubectl} -o yaml"


def outage_of(evidence: Evidence, caller: Record, to: ServiceReference, said_missing: bool) -> Outage | None:
    """None if the Service looks able to answer. `said_missing` is the server's word, for a partial view."""
    ref = Ref("Service", to.name, to.namespace)
    evidence.all(Service)  # One list answers for every caller.
    service = evidence.get(Service, to.name, to.namespace)
    if not service:
        if service is not ABSENT and not said_missing:
            return None
        left = [each.owner for each in pod_sets(evidence, to.namespace) if _may_serve(each, caller, to)]
        orphaned = not left and workloads_known(evidence, to.namespace)
        return Outage(ref, f"{ref} does not exist", left, is_gone=True, is_orphaned=orphaned)
    if service.spec.type == "ExternalName":
        return None
    if service.spec.ports and all(port.port != to.port for port in service.spec.ports):
        return Outage(ref, f"{ref} has no port {to.port}", [])
    return _emptiness(evidence, service, to.port)


def _emptiness(evidence: Evidence, service: Service, port: int) -> Outage | None:
    selector = service.spec.selector
    pods = labelled(evidence, service.namespace, selector)
    served = next((each for each in service.spec.ports if each.port == port), None)
    name = served.target_port if served and isinstance(served.target_port, str) else None
    for pod in pods:
        if pod.ready and (name is None or any(each.name == name for each in declared_ports(pod.spec))):
            return None
    found = backends(evidence, service.ref, served.name if served else None)
    if found is None or found.ready or not _has_been_down(evidence, service, pods):
        return None
    owners = [
        each.owner for each in pod_sets(evidence, service.namespace) if has_labels(each.labels, selector)
    ]
    if not selector:
        return Outage(service.ref, f"{service.ref} has no endpoints", [], is_empty=True)
    detail = f"{some(owners)} has no ready pod on that port" if owners else f"no pod has {as_text(selector)}"
    return Outage(service.ref, f"{service.ref} has no endpoints, as {detail}", owners, is_empty=True)


def _has_been_down(evidence: Evidence, service: Service, pods: list[Pod]) -> bool:
    """A backend that is being installed or restarted gets time."""
    changes = [
        (ready.last_transition_time if (ready := pod.status.condition("Ready")) else None)
        or pod.metadata.creation_timestamp
        for pod in pods
    ]
    return any(map(evidence.has_lasted, changes or [service.metadata.creation_timestamp]))


def _may_serve(pod_set: PodSet, caller: Record, to: ServiceReference) -> bool:
    """Generous, as a match only withholds a removal."""
    if pod_set.owner.kind in ("Job", "CronJob"):
        return False
    name, labels = pod_set.owner.name, caller.metadata.labels
    if any(key in labels and labels[key] == pod_set.labels.get(key) for key in _IDENTITY_LABELS):
        return True
    if contains_words(name, stem(to.name)) or set(name.split("-")) & set(to.name.split("-")) - _COMMON_WORDS:
        return True
    ports = " ".join(port.name for port in declared_ports(pod_set.spec))
    is_webhook = caller.ref.kind != "APIService"
    return is_webhook and to.namespace != "kube-system" and bool(_SERVES_ADMISSION.search(f"{name} {ports}"))
