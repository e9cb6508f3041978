"""What suffers when a workload's pods fail: the Services in front of it, and their Ingresses."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kubectl_fixit.kube.ingress import service_backends
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.kube.workloads import workload_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Effect, Symptom
from kubectl_fixit.model.records.network import Ingress, Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, Job, ReplicaSet, StatefulSet
from kubectl_fixit.model.ref import Ref

IMPACT_KINDS = (Pod, Service, Ingress, Deployment, ReplicaSet, StatefulSet, DaemonSet, Job)


class Impact(NamedTuple):
    explains: set[Effect]
    related: set[Ref]
    emptied: list[Ref]  # The Services that are left with no ready pod.


def impact_of(evidence: Evidence, workload: Ref, *symptoms: Symptom, pods: Sequence[Pod] = ()) -> Impact:
    """For a finding's `explains` and `related`. A rule that calls it consults `IMPACT_KINDS`."""
    record = workload_of(evidence, workload)
    labels = pods[0].metadata.labels if pods else record.spec.template.metadata.labels if record else {}
    index, routes = evidence.derived(_services_by_label), evidence.derived(_ingresses_by_service)
    services = [
        service
        for label in labels.items()
        for service in index.get((workload.namespace, *label), ())
        if has_labels(labels, service.spec.selector)
    ]
    emptied = sorted(
        service.ref
        for service in services
        if evidence.all(Pod).read
        and not any(pod.ready for pod in labelled(evidence, service.namespace, service.spec.selector))
    )
    related = {pod.ref for pod in pods} | {service.ref for service in services}
    related.update(ingress for service in services for ingress in routes.get(service.ref, ()))
    related.update(
        Ref(owner.kind, owner.name, pod.namespace)
        for pod in pods
        if (owner := pod.controller) and owner.kind in ("ReplicaSet", "Job")
    )
    explains = {(workload, symptom) for symptom in symptoms}
    return Impact(explains | {(ref, Symptom.NO_ENDPOINTS) for ref in emptied}, related, emptied)


def _services_by_label(evidence: Evidence) -> dict[tuple[str, str, str], list[Service]]:
    """Each Service under one label of its selector, which is enough to find it."""
    index: dict[tuple[str, str, str], list[Service]] = defaultdict(list)
    for service in evidence.all(Service):
        if service.spec.selector:
            key, value = min(service.spec.selector.items())
            index[service.namespace, key, value].append(service)
    return index


def _ingresses_by_service(evidence: Evidence) -> dict[Ref, set[Ref]]:
    index: dict[Ref, set[Ref]] = defaultdict(set)
    for ingress in evidence.all(Ingress):
        for backend in service_backends(ingress):
            index[Ref("Service", backend.service, ingress.namespace)].add(ingress.ref)
    return index
