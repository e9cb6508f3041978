"""An Ingress that no controller serves, or that routes to a Service or port which does not exist."""

from collections.abc import Iterator
from typing import Any

from kubectl_fixit.conditions.endpoints import endpoints_filled
from kubectl_fixit.conditions.network import ingress_has_address
from kubectl_fixit.conditions.objects import field_is
from kubectl_fixit.kube.ingress import service_backends
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.services import BACKEND_KINDS, backends
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, manual_fix
from kubectl_fixit.model.records.network import Ingress, IngressClass, Service
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait
from kubectl_fixit.rules.network.ingress_backend.faults import Fault, class_of, faults_of, port_of

_CLASS_PATH = "/spec/ingressClassName"


def _check(evidence: Evidence) -> Iterator[Finding]:
    evidence.all(Service)  # One list answers for every backend.
    for ingress in evidence.all(Ingress):
        if ingress.deleting or not evidence.has_lasted(ingress.metadata.creation_timestamp):
            continue
        if faults := list(faults_of(evidence, ingress)):
            proven = any(fault.proven for fault in faults)
            summaries = "; ".join(list(dict.fromkeys(fault.summary for fault in faults))[:3])
            yield Finding(
                object=ingress.ref,
                severity=Severity.CRITICAL if ingress.metadata.uid and proven else Severity.WARNING,
                summary=f"Ingress {ingress.name} leads nowhere: {summaries}.",
                cause=" ".join(list(dict.fromkeys(fault.cause for fault in faults))[:3]),
                fixes=[_fix(evidence, ingress, faults)],
                confirmed=proven,
                next_command="" if proven else f"kubectl fixit diagnose {ingress.ref.kubectl}",
            )


def _fix(evidence: Evidence, ingress: Ingress, faults: list[Fault]) -> Fix:
    risk = Risk.DISRUPTIVE if any(fault.key == "class" for fault in faults) else Risk.SAFE
    raw, chosen = evidence.raw(ingress.ref), []
    for fault in faults:
        if not fault.choices or not raw:
            return manual_fix(
                f"create Service {fault.wrong}, or correct the Ingress", f"kubectl edit {ingress.ref.kubectl}"
            )
        key = _answer_key(fault, faults)
        answer = evidence.given.values.get(key) or (fault.evident[0] if len(fault.evident) == 1 else "")
        if answer not in fault.choices:
            text = f"Which {fault.key} should it use" + (f" for {fault.wrong}?" if fault.wrong else "?")
            question = Question(key, text, tuple(fault.choices))
            return Fix(strategy="correct", risk=risk, summary=f"set the {fault.key}", question=question)
        chosen.append((fault, answer))
    change = patch("correct the Ingress", raw or {}, dict(_field(fault, value) for fault, value in chosen))
    waits = {wait.name: wait for wait in (_proof(evidence, ingress, fault, value) for fault, value in chosen)}
    return Fix(
        strategy="correct",
        risk=risk,
        summary="use " + some(dict.fromkeys(f"{fault.key} {value}" for fault, value in chosen)),
        consequences=tuple(dict.fromkeys(_consequence(fault, value) for fault, value in chosen)),
        steps=(change, *waits.values()),
        undo=(change.inverse(),),
    )


def _answer_key(fault: Fault, faults: list[Fault]) -> str:
    is_only = all(each.wrong == fault.wrong for each in faults if each.key == fault.key)
    return fault.key if is_only else f"{fault.key}-{fault.wrong}"


def _field(fault: Fault, value: str) -> tuple[str, Any]:
    if (backend := fault.backend) is None:
        return _CLASS_PATH, value
    if fault.key == "service":
        return backend.path + ("/serviceName" if backend.old_shape else "/service/name"), value
    if backend.old_shape:
        return f"{backend.path}/servicePort", int(value)
    return f"{backend.path}/service/port", {"number": int(value)}


def _consequence(fault: Fault, value: str) -> str:
    if fault.backend is None:
        return f"The controller of class {value} publishes the Ingress's hosts to all who can reach it."
    target = f"Service {value}" if fault.key == "service" else f"port {value} of {fault.backend.service}"
    return f"Requests for {fault.wrong} go to {target}."


def _proof(evidence: Evidence, ingress: Ingress, fault: Fault, value: str) -> Wait:
    """An address, where the controller is seen to give them; else ready pods behind the route."""
    if fault.backend is None and any(
        each.has_address and class_of(each) == value for each in evidence.all(Ingress)
    ):
        return Wait(name="the Ingress gets an address", condition=ingress_has_address.of(ingress.ref))
    if backend := fault.backend or next(service_backends(ingress), None):
        target = Ref("Service", value if fault.key == "service" else str(backend.service), ingress.namespace)
        service = evidence.get(Service, target.name, target.namespace)
        port = port_of(service, value if fault.key == "port" else backend.port) if service else None
        if port and (found := backends(evidence, target, port.name)) and found.ready:
            filled = endpoints_filled.of(target, port=port.name)
            return Wait(name=f"{target.name}:{port.port} has ready pods", condition=filled)
    path, wanted = _field(fault, value)
    return Wait(
        name=f"the Ingress keeps {fault.key} {value}",
        condition=field_is.of(ingress.ref, path=path, value=wanted),
    )


RULE = Rule(
    name="ingress-backend",
    title="An Ingress has no class, or a missing Service or port",
    cause="The API server accepts an Ingress without checking its class or backends. A controller ignores "
    "an Ingress of another class, which shows as a 404, and answers 503 for a backend that it cannot find.",
    evidence="The Ingress has no address, and names no existing class while the cluster has classes and no "
    "default; or a backend's Service is absent; or that Service has no port of that number or name.",
    healthy="The `kubernetes.io/ingress.class` annotation; a default IngressClass; a classless Ingress that "
    "has an address; ALB `use-annotation` backends and resource backends; ExternalName Services; a target "
    "port in an Ingress that ingress-nginx serves, which that controller accepts.",
    strategies={
        "correct": "Sets the only class, the one Service of nearly that name, or the only port that fits. "
        "`disruptive` when it sets a class, as that publishes the hosts; otherwise `safe`. With several "
        "candidates, use `--set class=…`, `service=…` or `port=…`. It waits for an address if other "
        "Ingresses of the class have one, and otherwise checks for ready pods behind the route."
    },
    check=_check,
    reads=(Ingress,),
    consults=(Service, IngressClass, *BACKEND_KINDS),
    writes=(Grant("networking.k8s.io", "ingresses", "patch"),),
)
