"""A StatefulSet whose serviceName names no headless Service, so that its pods have no DNS names."""

import json
import re
from collections.abc import Iterator
from datetime import timedelta

from kubectl_fixit.conditions.network import pods_adopted, pods_have_names
from kubectl_fixit.conditions.objects import admitted
from kubectl_fixit.kube.objects import as_manifest, value_at
from kubectl_fixit.kube.pod_sets import declared_ports
from kubectl_fixit.kube.pods import labelled, selected
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.kube.services import BACKEND_KINDS, backends
from kubectl_fixit.kube.writes import create, delete, delete_created
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import StatefulSet
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.source import UNKNOWN
from kubectl_fixit.model.steps import Wait

_OLD_ANNOTATION = "service.alpha.kubernetes.io/tolerate-unready-endpoints"
_NO_SUCH_PEER = Clue(
    "peer-lookup",
    r"""(?:UnknownHostException:|can't (?:find|resolve)|tcp: lookup|not resolve host:?|translate host name)"""
    r""" ["']?(?P<name>(?P<set>[\w-]{1,63})-\d+\.(?P<service>[\w-]{1,63}))""",
)


def _check(evidence: Evidence) -> Iterator[Finding]:
    for each in evidence.all(StatefulSet):
        if not each.spec.service_name or not each.spec.replicas or each.deleting:
            continue
        service = evidence.get(Service, each.spec.service_name, each.namespace)
        if not evidence.has_lasted(each.metadata.creation_timestamp):
            continue
        if service and service.headless:
            yield from _deadlock(evidence, each, service)
            continue
        others, failed = _headless_services(evidence, each), _failed_lookup(evidence, each)
        if service is UNKNOWN and (evidence.source.live or not (others or failed)):
            continue
        if raw := evidence.raw(each.ref):
            proven = service is not UNKNOWN or bool(failed)
            yield _finding(evidence, each, raw, others, exists=bool(service), proven=proven)


def _failed_lookup(evidence: Evidence, stateful_set: StatefulSet, service: str = "") -> str:
    """The name of one of its pods, under this Service or its own, that a pasted log could not resolve."""
    wanted = (stateful_set.name, service or stateful_set.spec.service_name)
    names = (match.groups for match in evidence.logs.find(_NO_SUCH_PEER))
    return next((each["name"] for each in names if (each["set"], each["service"]) == wanted), "")


def _deadlock(evidence: Evidence, stateful_set: StatefulSet, service: Service) -> Iterator[Finding]:
    """Members that are ready only once they meet, and that have DNS names only once they are ready."""
    if service.spec.publish_not_ready_addresses or stateful_set.status.ready_replicas:
        return
    pods = labelled(evidence, service.namespace, service.spec.selector)
    started = [pod for pod in pods if pod.status.phase == "Running"]
    if not started or any(
        pod.ready or not evidence.has_lasted(pod.metadata.creation_timestamp) for pod in pods
    ):
        return
    ref, failed = stateful_set.ref, _failed_lookup(evidence, stateful_set)
    relied_on = service.metadata.annotations.get(_OLD_ANNOTATION) == "true"
    # Without a failed lookup, a crash has some other cause, and a slow start is given its time.
    is_idle = all(each.state.running for pod in started for each in pod.status.container_statuses)
    patience = timedelta(seconds=stateful_set.spec.progress_deadline_seconds)
    is_stuck = is_idle and all(
        evidence.now - (pod.metadata.creation_timestamp or evidence.now) >= patience for pod in started
    )
    if not (failed or (is_stuck and (relied_on or _calls_peers(evidence.raw(ref) or {}, service.name)))):
        return
    if (found := backends(evidence, service.ref)) and found.ready:
        return
    publish = """'{"spec":{"publishNotReadyAddresses":true}}'"""
    yield Finding(
        object=ref,
        severity=Severity.CRITICAL,
        summary=f"No pod of {ref.name} is ready, most likely because they cannot look each other up.",
        cause=f"Service {service.name} lacks publishNotReadyAddresses, so only ready pods have DNS names.",
        evidence=[
            *([f"A lookup of {failed} failed"] if failed else []),
            *([f"The Service has {_OLD_ANNOTATION}, which EndpointSlices ignore"] if relied_on else []),
        ],
        fixes=[
            manual_fix(
                "give the pods names before they are ready",
                f"If only its members use this Service: kubectl patch {service.ref.kubectl} -p {publish}",
                "If the first pod waits for peers not yet created, it needs podManagementPolicy: Parallel.",
            )
        ],
        confirmed=False,
        next_command=f"kubectl logs {started[0].ref.kubectl}",
        explains=[(ref, Symptom.NOT_READY), *([(ref, Symptom.CRASHING)] if failed else [])],
        related=[service.ref],
    )


def _headless_services(evidence: Evidence, stateful_set: StatefulSet) -> list[str]:
    labels = stateful_set.spec.template.metadata.labels
    return sorted(
        service.name
        for service in evidence.within(Service, stateful_set.namespace)
        if service.headless and service.spec.selector and has_labels(labels, service.spec.selector)
    )


def _calls_peers(raw: Json, service: str) -> bool:
    """Whether the pods' arguments or environment hold a name such as `db-0.SERVICE` or `$(POD).SERVICE`."""
    peer = rf"(-\d+|[)}}])\.{re.escape(service)}(?![\w-])"
    return re.search(peer, json.dumps(value_at(raw, "/spec/template/spec"), default=str)) is not None


def _finding(
    evidence: Evidence, stateful_set: StatefulSet, raw: Json, others: list[str], exists: bool, proven: bool
) -> Finding:
    ref, wanted, replicas = stateful_set.ref, stateful_set.spec.service_name, stateful_set.spec.replicas
    names = (*others, *(() if exists and not _failed_lookup(evidence, stateful_set) else (wanted,)))
    called = [
        each for each in names if _calls_peers(raw, each) or _failed_lookup(evidence, stateful_set, each)
    ]
    unready = bool(stateful_set.metadata.uid) and stateful_set.status.ready_replicas < replicas
    if called and proven and stateful_set.metadata.uid:
        severity = Severity.CRITICAL
    else:  # Many charts name a Service that a lone pod never needs, and CoreDNS copes with a clusterIP.
        severity = Severity.WARNING if called or others or (replicas > 1 and not exists) else Severity.INFO
    fixes = [_replace_service(stateful_set) if exists else _create_service(stateful_set)]
    if others:
        is_better = exists or (bool(called) and wanted not in called)
        fixes.insert(0 if is_better else 1, _recreate(evidence, stateful_set, raw, others))
    return Finding(
        object=ref,
        severity=severity,
        summary=f"The pods of StatefulSet {ref.name} lack their DNS names: serviceName is {wanted}, and that "
        f"Service {'is not headless' if exists else 'does not exist'}.",
        cause=f"A name such as {ref.name}-0.{wanted} needs a Service of that name with clusterIP: None.",
        evidence=[
            *(f"Headless Service {name} selects these pods, but is not their serviceName" for name in others),
            *(f"The pods are configured to reach each other as POD.{name}" for name in called),
        ],
        fixes=fixes,
        confirmed=proven,
        next_command="" if proven else f"kubectl fixit diagnose {ref.kubectl}",
        explains=[(ref, Symptom.NOT_READY), (ref, Symptom.CRASHING)] if called and unready else [],
    )


def _create_service(stateful_set: StatefulSet) -> Fix:
    spec, name = stateful_set.spec, stateful_set.spec.service_name
    ports = {(port.container_port, port.protocol): port for port in declared_ports(spec.template.spec)}
    body = {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": name, "namespace": stateful_set.namespace},
        "spec": {
            "clusterIP": "None",
            "publishNotReadyAddresses": True,
            "selector": (spec.selector and spec.selector.match_labels) or spec.template.metadata.labels,
            "ports": [
                {"name": port.name or f"{protocol.lower()}-{number}", "port": number, "protocol": protocol}
                for (number, protocol), port in ports.items()
            ],
        },
    }
    made = create(f"create headless Service {name}", body)
    return Fix(
        strategy="create-service",
        risk=Risk.SAFE,
        summary=made.name,
        consequences=("No pod restarts. Pods get names before they are ready, so that peers can meet.",),
        steps=(made, Wait(name="the pods have DNS names", condition=pods_have_names.of(made.target))),
        undo=(delete_created(f"delete Service {name}", made, only_after=made.name),),
    )


def _replace_service(stateful_set: StatefulSet) -> Fix:
    name = stateful_set.spec.service_name
    return manual_fix(
        f"make Service {name} headless",
        f"Give the clients that use the address of {name} another Service, as that address will go.",
        f"Set clusterIP: None in its manifest. The field is immutable, so first run: "
        f"kubectl delete service/{name} -n {stateful_set.namespace}",
    )


def _recreate(evidence: Evidence, stateful_set: StatefulSet, raw: Json, others: list[str]) -> Fix:
    ref = stateful_set.ref
    name = evidence.given.values.get("service") or (others[0] if len(others) == 1 else "")
    if name not in others:
        question = Question("service", "Which headless Service should name the pods?", tuple(others))
        return Fix(strategy="recreate", risk=Risk.DISRUPTIVE, summary="change serviceName", question=question)
    body = as_manifest(raw)
    body["spec"]["serviceName"] = name
    pods = selected(evidence, ref.namespace, stateful_set.spec.selector)
    uids = sorted(pod.metadata.uid for pod in pods if pod.controller and pod.controller.name == ref.name)
    # A plain delete would take the pods and, under `whenDeleted: Delete`, their claims: orphan both ways.
    removed = delete("delete the StatefulSet, keeping its pods", raw, propagation="Orphan")
    made = create(f"create it with serviceName {name}", body, urgent=True)
    return Fix(
        strategy="recreate",
        risk=Risk.DISRUPTIVE,
        summary=f"recreate the StatefulSet with serviceName {name}, keeping its pods",
        consequences=(
            "The pods and their claims stay. Each pod gets its new DNS name only when it is next replaced.",
            f"Set serviceName to {name} in the manifest too, or the next apply of it is refused.",
        ),
        guards=(admitted.of(ref, body=body),),
        steps=(removed, made, Wait(name="it adopts its pods", condition=pods_adopted.of(ref, uids=uids))),
        undo=(
            delete_created(
                "delete it again, keeping its pods", made, propagation="Orphan", only_after=made.name
            ),
            create("create the original StatefulSet", raw, only_after=removed.name, urgent=True),
        ),
        manual=(f"When the pods can restart, give them their names: kubectl rollout restart {ref.kubectl}",),
        refusal=_obstacle(stateful_set),
    )


def _obstacle(stateful_set: StatefulSet) -> str:
    if owner := stateful_set.controller:
        return f"{owner.kind} {owner.name} would recreate it first; change the name there"
    if stateful_set.metadata.finalizers:
        return f"finalizer {stateful_set.metadata.finalizers[0]} could hold up or act on its deletion"
    if stateful_set.status.current_revision != stateful_set.status.update_revision:
        return "its pods run two revisions, and a new StatefulSet forgets the older; finish the rollout first"
    return ""


RULE = Rule(
    name="statefulset-service",
    title="A StatefulSet's serviceName names no headless Service",
    cause="Each pod of a StatefulSet is known in DNS as `POD.SERVICE`, where `SERVICE` is the `serviceName`. "
    "Nothing checks that this Service exists, so members fail to find each other with `no such host`.",
    evidence="The Service is absent or has a cluster IP. It is critical if the pod template holds such a "
    "name. It is only a note if nothing suggests a need: one replica, or a Service with a cluster IP, for "
    "which CoreDNS serves the names too. Pods that need each other and are all unready, behind a Service "
    "without `publishNotReadyAddresses`, are an unconfirmed finding.",
    healthy="A StatefulSet with no `serviceName`, or scaled to zero.",
    strategies={
        "create-service": "Creates the headless Service and waits for the pods' host names in it. `safe`.",
        "recreate": "Where another headless Service selects the pods: deletes the StatefulSet, orphaning "
        "pods and claims, and creates it with that `serviceName`. `disruptive`. Running pods keep the old "
        "name until you restart them. It is the default when they use the other Service's names.",
    },
    check=_check,
    clues=(_NO_SUCH_PEER,),
    reads=(StatefulSet, Service),
    consults=(Pod, *BACKEND_KINDS),
    writes=(Grant("", "services", "create delete"), Grant("apps", "statefulsets", "create delete")),
)
