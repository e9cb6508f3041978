"""A probe aimed at a port on which the container cannot answer."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from kubectl_fixit.fixes.template import TEMPLATE_GRANTS, change_pod_spec
from kubectl_fixit.kube.containers import Instance, container_in, instances, is_looping, last_lines
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_containers
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import shorten, some
from kubectl_fixit.kube.spelling import near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Symptom
from kubectl_fixit.model.records.pods import ContainerPort, Pod
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Grant, Rule

_TIMING = {"initialDelaySeconds": 0, "periodSeconds": 10, "failureThreshold": 3}


class Probe(NamedTuple):
    kind: str  # readiness, liveness or startup.
    handler: str
    port: int | str
    delay: int
    patience: int  # The seconds from the container's start until its failures count.

    @property
    def path(self) -> str:
        return f"/{self.kind}Probe/{self.handler}/port"


def check(evidence: Evidence) -> Iterator[Finding]:
    def is_suspect(instance: Instance) -> bool:
        unready = instance.status.state.running is not None and not instance.status.ready
        return unready or (is_looping(evidence, instance) and bool(_errors(evidence, instance)))

    for failing, instance in failing_containers(evidence, is_suspect):
        probes = _probes(container_in(failing.pod_spec(), instance.name)[1])
        wrong = [probe for probe in probes if _cannot_answer(evidence, instance, probe)]
        if wrong and (isinstance(wrong[0].port, str) or not _may_be_right(evidence, instance, wrong[0].port)):
            yield _finding(failing, instance, [probe for probe in probes if probe.port == wrong[0].port])


def _probes(container: Json) -> list[Probe]:
    found = []
    for kind in ("startup", "readiness", "liveness"):
        delay, period, failures = (
            value if isinstance(value := value_at(container, f"/{kind}Probe/{key}"), int) else default
            for key, default in _TIMING.items()
        )
        for handler in ("httpGet", "tcpSocket", "grpc"):
            port = value_at(container, f"/{kind}Probe/{handler}/port")
            if port and isinstance(port, int | str):
                found.append(Probe(kind, handler, port, delay, delay + period * failures))
    return found


def _ports(instance: Instance) -> list[ContainerPort]:
    return [port for port in instance.spec.ports if port.protocol == "TCP"]


def _errors(evidence: Evidence, instance: Instance) -> list[str]:
    return [event.message for event in warnings_about(evidence, instance.pod, "Unhealthy")]


def _cannot_answer(evidence: Evidence, instance: Instance, probe: Probe) -> bool:
    looping = is_looping(evidence, instance)
    if isinstance(probe.port, str):
        # The kubelet cannot run such a probe at all: it never passes, and never kills the container.
        declared = any(port.name == probe.port for port in instance.spec.ports)
        return not (declared or looping or probe.kind == "liveness" or probe.port.isdecimal())
    in_pod = {port.container_port for each in instances(instance.pod) for port in each.spec.ports}
    if not _ports(instance) or probe.port in in_pod or not _refusal(evidence, instance, probe):
        return False
    if looping:
        end = instance.last_end
        killed = end is not None and end.reason != "OOMKilled" and end.exit_code in (0, 2, 137, 143)
        return probe.kind != "readiness" and killed and instance.lifetime >= probe.patience / 2
    started = instance.status.state.running.started_at if instance.status.state.running else None
    grace = timedelta(seconds=probe.patience if probe.kind == "startup" else probe.delay)
    return started is None or (started + grace <= evidence.now and evidence.has_lasted(started + grace))


def _refusal(evidence: Evidence, instance: Instance, probe: Probe) -> str:
    """The probe's newest failure, if nothing listened."""
    own = (text for text in _errors(evidence, instance) if text.lower().startswith(probe.kind))
    newest = next(own, "")
    silent = "connection refused" in newest or "failed to connect service" in newest
    return newest if silent and re.search(rf":{probe.port}\b", newest) else ""


def _may_be_right(evidence: Evidence, instance: Instance, port: int) -> bool:
    """Declaring a port is optional, so look for signs that the program does use this one."""
    pod = instance.pod
    twins = labelled(evidence, pod.namespace, pod.metadata.labels)
    if not is_looping(evidence, instance) and any(twin.ready for twin in twins):
        return True
    mentions = re.compile(rf"(?i)(port\W{{0,4}}|:){port}\b")
    return any(map(mentions.search, last_lines(evidence, instance) or ()))


def _finding(failing: Failing, instance: Instance, probes: list[Probe]) -> Finding:
    port, looping = probes[0].port, is_looping(failing.evidence, instance)
    declared = some(f"{each.name}={each.container_port}".lstrip("=") for each in _ports(instance)) or "none"
    kinds = some(probe.kind for probe in probes) + (" probes use" if len(probes) > 1 else " probe uses")
    if isinstance(port, str):
        cause = f"Its {kinds} the port named {port}, which it does not have. It declares {declared}."
    else:
        cause = f"Its {kinds} port {port}, which refuses connections. It declares {declared}."
    refusals = [_refusal(failing.evidence, instance, probe) for probe in probes]
    effect = "is killed by its probe" if looping else "never becomes ready"
    return failing.finding(
        *([Symptom.CRASHING] if looping else []),
        summary=f"Container {instance.name} {effect} in {failing.how_many}.",
        cause=cause,
        facts=[shorten(next(filter(None, refusals), ""))],
        fixes=[_correct(failing, instance, probes)],
    )


def _correct(failing: Failing, instance: Instance, probes: list[Probe]) -> Fix:
    wrong, choices = probes[0].port, _candidates(instance, probes[0].port)
    answer = failing.evidence.given.values.get("port") or (choices[0] if len(choices) == 1 else "")
    names = {port.name: port.container_port for port in _ports(instance)}
    if not (answer in names and answer) and not (answer.isdecimal() and 0 < int(answer) < 65536):
        return Fix(
            strategy="correct-port",
            risk=Risk.DISRUPTIVE,
            summary="aim the probe at the port that the program listens on",
            question=None if answer else Question("port", "Which port should be probed?", tuple(choices)),
            refusal=f"--set port={answer} is no port number, and no port's name." if answer else "",
        )
    port = int(answer) if answer.isdecimal() else answer
    path, container = container_in(failing.template_spec(), instance.name)
    values = {
        path + probe.path: names.get(answer, port) if probe.handler == "grpc" else port
        for probe in _probes(container)
        if probe.port == wrong
    }
    hint = "A slow start, or a program that listens only on 127.0.0.1, is refused in the same way."
    steady = max((probe.patience + 5 for probe in probes if probe.kind == "liveness"), default=5)
    summary = f"probe port {port} instead of {wrong}"
    notes = [hint] if isinstance(wrong, int) else []
    return change_pod_spec(failing, "correct-port", summary, values, notes, min(steady, 60))


def _candidates(instance: Instance, wrong: int | str) -> list[str]:
    if isinstance(wrong, int):
        return [str(port.container_port) for port in _ports(instance)]
    names = [port.name or str(port.container_port) for port in _ports(instance)]
    return near_matches(wrong, names) or names


RULE = Rule(
    name="probe-port",
    title="A probe is aimed at a port that cannot answer",
    cause="A readiness probe on the wrong port keeps a working pod out of its Services. A liveness or "
    "startup probe on the wrong port kills it again and again.",
    evidence="A container that is not ready, or is killed in a loop, and either a probe on a port name that "
    "it does not declare, or a probe whose connections are refused on a number that no container declares.",
    healthy="A probe on an undeclared port that answers, on which another replica is ready, or that the "
    "program's log names. A container within its initial delay or its startup probe's allowance.",
    strategies={
        "correct-port": "Aims every probe that used the wrong port at the container's only port, or at the "
        "one with nearly that name (disruptive). Otherwise it asks: `--set port=PORT`. No probe is removed."
    },
    check=check,
    reads=(Pod,),
    consults=FAILING_KINDS,
    spans_kinds=True,
    reads_also=(Grant("", "pods/log", "get"),),
    writes=TEMPLATE_GRANTS,
)
