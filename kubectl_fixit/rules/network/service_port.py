"""A Service whose targetPort is a name that none of its pods declares."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.conditions.endpoints import endpoints_filled
from kubectl_fixit.conditions.network import pods_listed
from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.kube.pod_sets import POD_SET_KINDS, PodSet, declared_ports, pod_sets
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.kube.services import BACKEND_KINDS, USING_KINDS, backends, used_by
from kubectl_fixit.kube.spelling import is_slip
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, Symptom
from kubectl_fixit.model.records.network import Service, ServicePort
from kubectl_fixit.model.records.pods import ContainerPort, Pod, PodSpec
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait

_READS = (Service, Pod)


class _DeadPort(NamedTuple):
    position: int
    port: ServicePort
    unused: list[ContainerPort]  # What the pods declare and no port of the Service targets.


def _check(evidence: Evidence) -> Iterator[Finding]:
    for service in evidence.all(Service):
        named = [port for port in service.spec.ports if _is_named(port)]
        if not named or not service.spec.selector or service.spec.type == "ExternalName":
            continue
        pods = labelled(evidence, service.namespace, service.spec.selector)
        missing = [port for port in named if not any(_declares(pod.spec, port) for pod in pods)]
        if not missing or (evidence.source.live and not pods):
            continue
        selected = [each for each in pod_sets(evidence, service.namespace) if _is_behind(service, each)]
        dead = _dead_ports(evidence, service, missing, selected)
        if dead and evidence.has_lasted(service.metadata.creation_timestamp):
            yield _finding(evidence, service, dead, selected)


def _is_named(port: ServicePort) -> bool:
    return isinstance(port.target_port, str) and bool(port.target_port) and not port.target_port.isdigit()


def _declares(spec: PodSpec, port: ServicePort) -> bool:
    return any(
        (each.name, each.protocol) == (port.target_port, port.protocol) for each in declared_ports(spec)
    )


def _is_behind(service: Service, pod_set: PodSet) -> bool:
    labels = [pod_set.labels, *(pod.metadata.labels for pod in pod_set.pods)]
    return any(has_labels(each, service.spec.selector) for each in labels)


def _dead_ports(
    evidence: Evidence, service: Service, missing: list[ServicePort], selected: list[PodSet]
) -> list[_DeadPort]:
    """A template that has the port is a rollout on its way. Endpoints that have it mean a partial dump."""
    specs = [each.pods[0].spec if each.pods else each.spec for each in selected if each.running]
    targets = {port.target_port or port.port for port in service.spec.ports}
    unused = {
        (port.container_port, port.protocol): port
        for spec in specs
        for port in declared_ports(spec)
        if port.name not in targets and port.container_port not in targets
    }
    return [
        _DeadPort(position, port, [unused[key] for key in sorted(unused) if key[1] == port.protocol])
        for position, port in enumerate(service.spec.ports)
        if specs
        and port in missing
        and not any(_declares(each.spec, port) for each in selected)
        and not ((found := backends(evidence, service.ref, port.name)) and found.ready)
    ]


def _finding(evidence: Evidence, service: Service, dead: list[_DeadPort], selected: list[PodSet]) -> Finding:
    owners = [each.owner for each in selected]
    declared = sorted({_describe(port) for each in selected for port in declared_ports(each.spec)})
    wholly = len(dead) == len(service.spec.ports)
    if wholly and service.metadata.uid:
        severity = Severity.CRITICAL
    else:  # Charts leave a port in the Service for a feature that is switched off.
        severity = Severity.WARNING if wholly or any(each.unused for each in dead) else Severity.INFO
    return Finding(
        object=service.ref,
        severity=severity,
        summary=f"Service {service.name} has no endpoints on port {some(each.port.port for each in dead)}: "
        f"no pod has a port named {some(each.port.target_port for each in dead)}.",
        cause="A targetPort that is a name must be the name of a container's port. "
        f"The pods of {some(owners)} declare {some(declared) or 'no port'}.",
        fixes=[_fix(evidence, service, dead, any(pod.ready for each in selected for pod in each.pods))],
        explains=[(service.ref, Symptom.NO_ENDPOINTS)] if wholly else [],
        related=[*owners, *used_by(evidence, service)],
    )


def _describe(port: ContainerPort) -> str:
    number = f"{port.container_port}" + ("" if port.protocol == "TCP" else f"/{port.protocol}")
    return f"{port.name} ({number})" if port.name else number


def _fix(evidence: Evidence, service: Service, dead: list[_DeadPort], any_ready: bool) -> Fix:
    raw, targets = evidence.raw(service.ref), {}
    for each in dead:
        key = "port" if len(dead) == 1 else f"port-{each.port.port}"
        answer = evidence.given.values.get(key)
        target = _accepted(answer, each) if answer else _evident(service, each)
        if target is None or not raw:
            choices = tuple(str(port.name or port.container_port) for port in each.unused)
            question = Question(key, f"Which container port should port {each.port.port} reach?", choices)
            return Fix(strategy="port", risk=Risk.SAFE, summary="correct the targetPort", question=question)
        targets[f"/spec/ports/{each.position}/targetPort"] = target
    change = patch("correct the targetPort", raw or {}, targets)
    filled = endpoints_filled if any_ready else pods_listed
    waits = [
        Wait(
            name=f"port {each.port.port} has endpoints", condition=filled.of(service.ref, port=each.port.name)
        )
        for each in dead
    ]
    return Fix(
        strategy="port",
        risk=Risk.SAFE,
        summary=f"set targetPort to {some(targets.values())}",
        steps=(change, *waits),
        undo=(change.inverse(),),
    )


def _accepted(answer: str, dead: _DeadPort) -> int | str | None:
    if answer.isdecimal():
        return int(answer) if 0 < int(answer) < 2**16 else None
    return answer if any(port.name == answer for port in dead.unused) else None


def _evident(service: Service, dead: _DeadPort) -> int | str | None:
    """The port that was misspelt; else the one with the Service port's name or number; else the only one."""
    port, unused = dead.port, dead.unused
    candidates = (
        [each for each in unused if is_slip(str(port.target_port), each.name)]
        or [each for each in unused if each.container_port == port.port or (each.name or None) == port.name]
        or (unused if len(service.spec.ports) == 1 else [])
    )
    return candidates[0].name or candidates[0].container_port if len(candidates) == 1 else None


RULE = Rule(
    name="service-port",
    title="A Service's targetPort is a name that no pod has",
    cause="A `targetPort` that is a name is looked up among each pod's container ports. A pod without that "
    "name gets no traffic on that port, though it is ready and the selector matches.",
    evidence="The Service selects pods, and neither they nor their templates declare the name with that "
    "protocol. If the Service's other ports work and the pods have no port to spare, it is only a note.",
    healthy="A numeric `targetPort`, as containers need not declare their ports; a name that only some of "
    "the pods have; a rollout that is about to add the name.",
    strategies={
        "port": "Sets `targetPort` to the only port that fits, and waits for endpoints on it. `safe`. "
        "Otherwise name the port with `--set port=NAME` or a number."
    },
    check=_check,
    reads=_READS,
    consults=(*POD_SET_KINDS, *BACKEND_KINDS, *USING_KINDS),
    hints=despite_gaps(_check, _READS),
    writes=(Grant("", "services", "patch"),),
)
