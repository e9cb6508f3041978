"""What is behind a Service, and what relies on it."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.ingress import service_backends
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.extensions import (
    APIService,
    MutatingWebhookConfiguration,
    ServiceReference,
    ValidatingWebhookConfiguration,
)
from kubectl_fixit.model.records.network import Endpoints, EndpointSlice, Ingress, Service, ServiceMonitor
from kubectl_fixit.model.records.workloads import StatefulSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import ABSENT

_SLICE_OWNER = "kubernetes.io/service-name"

BACKEND_KINDS = (EndpointSlice, Endpoints)
NEEDING_KINDS = (StatefulSet, ValidatingWebhookConfiguration, MutatingWebhookConfiguration, APIService)
USING_KINDS = (Ingress, ServiceMonitor)


class Backends(NamedTuple):
    ready: set[str]
    unready: set[str]


def backends(evidence: Evidence, service: Ref, port: str | None = None) -> Backends | None:
    """The addresses behind a Service, or behind its port of that name. None if they could not be read.

    It costs a request or two, so ask only about suspects.
    """
    found = Backends(set(), set())
    listing = evidence.within(EndpointSlice, service.namespace, f"{_SLICE_OWNER}={service.name}")
    if slices := [each for each in listing if each.metadata.labels.get(_SLICE_OWNER) == service.name]:
        for each in slices:
            if port is None or any(served.name == port for served in each.ports or ()):
                for endpoint in each.endpoints or ():
                    (found.unready if endpoint.conditions.ready is False else found.ready).update(
                        endpoint.addresses[:1]
                    )
        return found
    endpoints = evidence.get(Endpoints, service.name, service.namespace)
    if not endpoints:
        return found if endpoints is ABSENT else None
    for subset in endpoints.subsets:
        if port is None or any(served.name == port for served in subset.ports):
            found.ready.update(address.ip for address in subset.addresses)
            found.unready.update(address.ip for address in subset.not_ready_addresses)
    return found


def needed_by(evidence: Evidence, service: Service) -> Iterator[Ref]:
    """The objects that break without the Service."""

    def is_it(reference: ServiceReference | None) -> bool:
        return reference is not None and (reference.namespace, reference.name) == (
            service.namespace,
            service.name,
        )

    for stateful_set in evidence.within(StatefulSet, service.namespace):
        if stateful_set.spec.service_name == service.name:
            yield stateful_set.ref
    for each in (*evidence.all(ValidatingWebhookConfiguration), *evidence.all(MutatingWebhookConfiguration)):
        if any(is_it(webhook.client_config.service) for webhook in each.webhooks):
            yield each.ref
    yield from (api.ref for api in evidence.all(APIService) if is_it(api.spec.service))


def used_by(evidence: Evidence, service: Service) -> Iterator[Ref]:
    """The objects that route to the Service or scrape it."""
    for ingress in evidence.within(Ingress, service.namespace):
        if any(backend.service == service.name for backend in service_backends(ingress)):
            yield ingress.ref
    for monitor in evidence.all(ServiceMonitor):
        scope = monitor.spec.namespace_selector
        watched = scope.any or service.namespace in (scope.match_names or (monitor.namespace,))
        if watched and selects(monitor.spec.selector, service.metadata.labels):
            yield monitor.ref
