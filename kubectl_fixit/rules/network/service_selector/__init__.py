"""A Service whose selector matches no pod, and nearly matches a workload."""

from collections.abc import Iterator

from kubectl_fixit.conditions.endpoints import endpoints_filled
from kubectl_fixit.conditions.network import pods_listed
from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.kube.pod_sets import POD_SET_KINDS, has_template_with, runs_now_and_then, workloads_known
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text
from kubectl_fixit.kube.services import BACKEND_KINDS, USING_KINDS, backends, used_by
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, Symptom
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait
from kubectl_fixit.rules.network.service_selector.nearness import (
    Near,
    also_selected,
    corrected,
    near_workloads,
)

_READS = (Service, Pod)


def _check(evidence: Evidence) -> Iterator[Finding]:
    for service in evidence.all(Service):
        if not _selects_nothing(evidence, service) or not (nears := near_workloads(evidence, service)):
            continue
        found = backends(evidence, service.ref)
        if found and (found.ready or found.unready):
            continue
        if not runs_now_and_then(evidence, service.namespace, service.spec.selector):
            yield _finding(evidence, service, nears, proven=found is not None or evidence.source.live)


def _selects_nothing(evidence: Evidence, service: Service) -> bool:
    selector, namespace = service.spec.selector, service.namespace
    return (
        bool(selector)
        and service.spec.type != "ExternalName"
        and not service.deleting
        and not labelled(evidence, namespace, selector)
        and evidence.has_lasted(service.metadata.creation_timestamp)
        and workloads_known(evidence, namespace)
        and not has_template_with(evidence, namespace, selector)
    )


def _finding(evidence: Evidence, service: Service, nears: list[Near], proven: bool) -> Finding:
    selector = as_text(service.spec.selector)
    owners = [near.pod_set.owner for near in nears]
    return Finding(
        object=service.ref,
        severity=Severity.CRITICAL if service.metadata.uid else Severity.WARNING,
        summary=f"Service {service.name} has no endpoints: its selector {selector} matches no pod.",
        cause=f"It nearly selects {owners[0]}: {'; '.join(map(str, nears[0].misses))}."
        if len(nears) == 1
        else f"It nearly selects each of {some(owners)}.",
        evidence=[
            f"{near.pod_set.owner} has pod labels {as_text(near.pod_set.labels)}" for near in nears[:5]
        ],
        fixes=[_fix(evidence, service, nears)],
        confirmed=proven,
        next_command="" if proven else f"kubectl fixit diagnose {service.ref.kubectl}",
        explains=[(service.ref, Symptom.NO_ENDPOINTS)],
        related=[*owners, *used_by(evidence, service)],
    )


def _fix(evidence: Evidence, service: Service, nears: list[Near]) -> Fix:
    choices = {f"{near.pod_set.owner.kind.lower()}/{near.pod_set.owner.name}": near for near in nears}
    answer = evidence.given.values.get("workload")
    chosen = [near for name, near in choices.items() if answer in (None, name, near.pod_set.owner.name)]
    raw = evidence.raw(service.ref)
    if len(chosen) != 1 or not raw:
        question = Question("workload", f"Which workload should {service.name} select?", tuple(choices))
        return Fix(strategy="selector", risk=Risk.SAFE, summary="correct the selector", question=question)
    near = chosen[0]
    selector = corrected(evidence, service, near)
    change = patch("correct the selector", raw, {"/spec/selector": selector})
    others = [each.owner for each in also_selected(evidence, near, selector)]
    any_ready = any(pod.ready for pod in near.pod_set.pods)
    filled = endpoints_filled.of(service.ref) if any_ready else pods_listed.of(service.ref)
    return Fix(
        strategy="selector",
        risk=Risk.DISRUPTIVE if others else Risk.SAFE,
        summary=f"select {as_text(selector)}",
        consequences=(f"The Service's traffic goes to the pods of {some([near.pod_set.owner, *others])}.",),
        steps=(change, Wait(name="the endpoints fill", condition=filled)),
        undo=(change.inverse(),),
    )


RULE = Rule(
    name="service-selector",
    title="A Service's selector just misses a workload's pods",
    cause="A Service sends traffic to the pods that have every label of its selector. One wrong label "
    "leaves it with no endpoints, and nothing reports an error: clients see refused connections or a 503.",
    evidence="No pod and no workload's template has the selector's labels, and a running workload comes "
    "close. Close means a misspelt key or value, another label for a workload of the Service's own name, or "
    "one label too many for a workload that has the Service's port and no Service of its own. Manifests "
    "passed with `-f` are compared in the same way.",
    healthy="Services with no selector or of type ExternalName; a workload scaled to zero; the idle side of "
    "a blue/green pair; a Job's or CronJob's Service between runs; selectors for a role, such as `primary`, "
    "or for one pod; a Service that resembles no workload.",
    strategies={
        "selector": "Changes the wrong labels of the selector and waits for endpoints. `safe`, unless the "
        "new selector also takes in another workload. If several workloads come close, name one with "
        "`--set workload=deployment/NAME`."
    },
    check=_check,
    reads=_READS,
    consults=(*POD_SET_KINDS, *BACKEND_KINDS, *USING_KINDS),
    hints=despite_gaps(_check, _READS),
    writes=(Grant("", "services", "patch"),),
)
