"""Conditions on what Services select and Ingresses route to."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text, has_labels
from kubectl_fixit.kube.services import backends
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.network import Endpoints, Ingress, Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import StatefulSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing


@condition
def pods_listed(evidence: Evidence, target: Ref, *, port: str | None = None) -> str | None:
    """The Service selects pods, and its endpoints hold those that have an address, ready or not."""
    service = evidence.get(Service, target.name, target.namespace)
    if isinstance(service, Missing):
        return not_there(target, service)
    selector = service.spec.selector
    listing = evidence.within(Pod, target.namespace, as_text(selector))
    pods = [pod for pod in listing if has_labels(pod.metadata.labels, selector) and not pod.finished]
    found = backends(evidence, target, port)
    if not pods or found is None:
        return f"{target} selects no pod"
    has_address = any(pod.status.pod_ip for pod in pods)
    return f"{target} has no endpoints" if has_address and not found.ready | found.unready else None


@condition
def pods_have_names(evidence: Evidence, target: Ref) -> str | None:
    """The Service's endpoints carry the host name of each pod, which is what DNS serves."""
    endpoints = evidence.get(Endpoints, target.name, target.namespace)
    if isinstance(endpoints, Missing):
        return not_there(Ref("Endpoints", target.name, target.namespace), endpoints)
    if unlisted := pods_listed.unmet(evidence, target):
        return unlisted
    nameless = [address.ip for address in endpoints.all_addresses if not address.hostname]
    return f"{target} has no host name for {some(nameless)}" if nameless else None


@condition
def pods_adopted(evidence: Evidence, target: Ref, *, uids: list[str]) -> str | None:
    """These very pods still run, and belong to the StatefulSet that now has this name."""
    owner = evidence.get(StatefulSet, target.name, target.namespace)
    if isinstance(owner, Missing):
        return not_there(target, owner)
    labels = as_text(owner.spec.selector.match_labels) if owner.spec.selector else ""
    adopted = {
        pod.metadata.uid
        for pod in evidence.within(Pod, target.namespace, labels)
        if pod.controller and pod.controller.uid == owner.metadata.uid and not pod.deleting
    }
    kept = len(adopted.intersection(uids))
    return None if kept == len(uids) else f"{target} has adopted {kept} of its {len(uids)} pods"


@condition
def ingress_has_address(evidence: Evidence, target: Ref) -> str | None:
    ingress = evidence.get(Ingress, target.name, target.namespace)
    if isinstance(ingress, Missing):
        return not_there(target, ingress)
    return None if ingress.has_address else f"no controller has given {target} an address"
