"""The ways in which an Ingress can lead nowhere, each with the values that would mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kubectl_fixit.kube.ingress import Backend, service_backends
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.service_names import stem
from kubectl_fixit.kube.spelling import is_slip, is_sure_slip, near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.network import Ingress, IngressClass, Service, ServicePort
from kubectl_fixit.model.source import ABSENT

_LEGACY_CLASS = "kubernetes.io/ingress.class"
_DEFAULT_CLASS = "ingressclass.kubernetes.io/is-default-class"
_ALB_ACTION = "use-annotation"


@dataclass(frozen=True)
class Fault:
    key: str  # class, service or port.
    wrong: str
    summary: str
    cause: str
    choices: Sequence[str]
    evident: Sequence[str]  # The choices that the evidence points to. A fix needs exactly one.
    backend: Backend | None = None
    proven: bool = True


def faults_of(evidence: Evidence, ingress: Ingress) -> Iterator[Fault]:
    if fault := _class_fault(evidence, ingress):
        yield fault
    for backend in service_backends(ingress):
        # The AWS controller's actions and Traefik's own services are no Kubernetes Services.
        if backend.port == _ALB_ACTION or not isinstance(backend.service, str) or "@" in backend.service:
            continue
        service = evidence.get(Service, backend.service, ingress.namespace)
        if service:
            fault = _port_fault(evidence, ingress, backend, service)
        else:
            fault = _service_fault(evidence, ingress, backend, proven=service is ABSENT)
        if fault:
            yield fault


def port_of(service: Service, wanted: int | str | None) -> ServicePort | None:
    return next((port for port in service.spec.ports if str(wanted) in (str(port.port), port.name)), None)


def class_of(ingress: Ingress) -> str:
    return str(ingress.spec.get("ingressClassName") or ingress.metadata.annotations.get(_LEGACY_CLASS, ""))


def _class_fault(evidence: Evidence, ingress: Ingress) -> Fault | None:
    if ingress.has_address or not ingress.metadata.uid or _LEGACY_CLASS in ingress.metadata.annotations:
        return None
    classes, wanted = evidence.all(IngressClass), class_of(ingress)
    names = sorted(each.name for each in classes)
    has_default = any(each.metadata.annotations.get(_DEFAULT_CLASS) == "true" for each in classes)
    if not names or wanted in names or (not wanted and has_default):
        return None
    lack = f"IngressClass {wanted} does not exist" if wanted else "it names no class and none is the default"
    cause = f"No controller has given it an address. The cluster's classes: {some(names)}."
    return Fault(
        "class",
        wanted,
        lack,
        cause,
        names,
        near_matches(wanted, names) or names,
    )


def _service_fault(evidence: Evidence, ingress: Ingress, backend: Backend, proven: bool) -> Fault | None:
    wanted = backend.service
    fitting = sorted(
        each.name for each in evidence.within(Service, ingress.namespace) if port_of(each, backend.port)
    )
    near = [name for name in fitting if is_sure_slip(wanted, name) or stem(name) == stem(wanted)]
    if not proven and (evidence.source.live or not near):
        return None
    has = "has" if len(near or fitting) < 2 else "have"
    cause = f"{some(near or fitting) or 'No Service'} in {ingress.namespace} {has} port {backend.port}."
    return Fault("service", wanted, f"Service {wanted} does not exist", cause, fitting, near, backend, proven)


def _port_fault(evidence: Evidence, ingress: Ingress, backend: Backend, service: Service) -> Fault | None:
    ports, wanted = service.spec.ports, str(backend.port)
    if service.spec.type == "ExternalName" or not ports or not backend.port or port_of(service, wanted):
        return None
    by_target = [port for port in ports if str(port.target_port) == wanted]
    if by_target and _accepts_target_ports(evidence, ingress):
        return None
    evident = by_target or [port for port in ports if is_slip(wanted, port.name)] or ports
    listed = some(f"{port.port} ({port.name})" if port.name else port.port for port in ports)
    mix_up = f" {wanted} is its targetPort, and an Ingress names the Service's own port." if by_target else ""
    return Fault(
        "port",
        f"{service.name}:{wanted}",
        f"Service {service.name} has no port {wanted}",
        f"Service {service.name} has port {listed}.{mix_up}",
        [str(port.port) for port in ports],
        [str(port.port) for port in evident],
        backend,
    )


def _accepts_target_ports(evidence: Evidence, ingress: Ingress) -> bool:
    """ingress-nginx also looks among the target ports, so such an Ingress works once it is served."""
    if not ingress.has_address:
        return False
    name = class_of(ingress)
    controllers = [
        each.spec.get("controller") for each in evidence.all(IngressClass) if name in ("", each.name)
    ]
    return "k8s.io/ingress-nginx" in controllers or (not controllers and "nginx" in name)
