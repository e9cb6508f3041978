"""Conditions on what is behind a Service."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text, has_labels
from kubectl_fixit.kube.services import backends
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.network import Endpoints, Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing


@condition
def endpoints_filled(
    evidence: Evidence, target: Ref, *, at_least: int = 1, port: str | None = None
) -> str | None:
    """The Service has that many ready addresses; with `port`, on its port of that name."""
    service = evidence.get(Service, target.name, target.namespace)
    if isinstance(service, Missing):
        return not_there(target, service)
    found = backends(evidence, target, port)
    if found is None:
        return f"the endpoints of {target} could not be read"
    ready = len(found.ready)
    return None if ready >= at_least else f"{target} has {ready} ready endpoints; it needs {at_least}"


@condition
def endpoints_match_pods(evidence: Evidence, target: Ref) -> str | None:
    """Each running pod of the Service is listed under its own node, and nothing else is."""
    service = evidence.get(Service, target.name, target.namespace)
    endpoints = evidence.get(Endpoints, target.name, target.namespace)
    if isinstance(service, Missing):
        return not_there(target, service)
    if isinstance(endpoints, Missing):
        return not_there(Ref("Endpoints", target.name, target.namespace), endpoints)
    listing = evidence.within(Pod, target.namespace, as_text(service.spec.selector))
    if not listing.complete:
        return f"the pods of {target} could not be read"
    pods = [
        pod for pod in listing if pod.status.pod_ip and has_labels(pod.metadata.labels, service.spec.selector)
    ]
    listed = {(address.ip, address.node_name) for address in endpoints.all_addresses}
    may_be_listed = {(pod.status.pod_ip, pod.spec.node_name) for pod in pods}
    must_be_listed = {
        (pod.status.pod_ip, pod.spec.node_name) for pod in pods if pod.ready and not pod.deleting
    }
    wrong = sorted({ip for ip, _ in (listed - may_be_listed) | (must_be_listed - listed)})
    return f"the Endpoints disagree with the pods about {some(wrong)}" if wrong else None
