"""Endpoints that an old API server has frozen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from kubectl_fixit.conditions.endpoints import endpoints_match_pods
from kubectl_fixit.conditions.objects import gone
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.kube.services import NEEDING_KINDS, USING_KINDS, needed_by, used_by
from kubectl_fixit.kube.writes import create, delete, patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.network import Endpoints, Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Job, ReplicaSet
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.source import ABSENT
from kubectl_fixit.model.steps import RUN_ID, RUN_MARK, Wait
from kubectl_fixit.rules.network.stale_endpoints.lost_node import NODE_NOT_FOUND, on_lost_nodes
from kubectl_fixit.rules.network.stale_endpoints.old_addresses import has_settled, old_addresses

_FIXED_IN = (1, 13)
_FROZEN = (
    "Servers before 1.13 refuse to change the node of an address, "
    "and that freezes the whole Endpoints object."
)

REFUSAL = Clue(
    "endpoints-node-name",
    r'(?:(?:service "|endpoint )(?P<namespace>[\w-]+)/[\w.-]+"?.{0,40}?)?Endpoints '
    r'"(?P<name>[\w.-]+)" is invalid: '
    r".{0,200}?Cannot change NodeName for (?P<ip>[\w.:]+) to (?P<node>[\w.-]*\w)",
)


class Renamed(NamedTuple):
    ip: str
    listed: str
    actual: str


def check(evidence: Evidence) -> Iterator[Finding]:
    for service in evidence.all(Service):
        endpoints = (
            evidence.get(Endpoints, service.name, service.namespace) if service.spec.selector else None
        )
        if not endpoints:
            continue
        pods = labelled(evidence, service.namespace, service.spec.selector)
        if renamed := _renamed(evidence, endpoints, pods):
            yield _frozen(evidence, service, renamed)
        else:
            yield from old_addresses(evidence, service, endpoints, pods)


def hints(evidence: Evidence) -> Iterator[Finding]:
    yield from on_lost_nodes(evidence)
    logged: dict[Ref, dict[str, str]] = defaultdict(dict)
    for match in evidence.logs.find(REFUSAL):
        target = _service_named(evidence, match.groups["name"], match.groups["namespace"])
        logged[target][match.groups["ip"]] = match.groups["node"]
    for target, nodes in logged.items():
        yield from _from_log(evidence, target, nodes)
    for service in evidence.all(Service):
        if service.headless and service.spec.selector and (daemon := _exposed_daemon(evidence, service)):
            yield _pattern(evidence, service, daemon)


def _renamed(evidence: Evidence, endpoints: Endpoints, selected: Sequence[Pod]) -> list[Renamed]:
    """Joined on the address: an entry's targetRef may name a pod that is long gone."""
    pods: dict[str, list[Pod]] = defaultdict(list)
    for pod in selected:
        pods[pod.status.pod_ip].append(pod)
    renamed, has_lasted = set(), False
    for address in endpoints.all_addresses:
        holders = pods.get(address.ip, ())
        if address.node_name and all(pod.spec.node_name != address.node_name for pod in holders):
            for pod in (pod for pod in holders if not pod.deleting):
                renamed.add(Renamed(address.ip, address.node_name, pod.spec.node_name))
                has_lasted |= has_settled(evidence, pod)
    return sorted(renamed) if has_lasted else []


def _frozen(evidence: Evidence, service: Service, renamed: Sequence[Renamed]) -> Finding:
    first, version = renamed[0], evidence.source.version
    why = (
        _FROZEN
        if version is None or version < _FIXED_IN
        else "The endpoints controller has not managed to update it."
    )
    return Finding(
        object=service.ref,
        severity=Severity.CRITICAL,
        summary=(
            f"Its Endpoints are frozen, with {count(len(renamed), 'address', 'addresses')} on the wrong node."
        ),
        cause=f"{first.ip} moved from {first.listed} to {first.actual}. {why}",
        evidence=[
            f"{each.ip} is listed on {each.listed}, and its pod runs on {each.actual}"
            for each in renamed[:10]
        ],
        fixes=_fixes(evidence, service),
        explains={(service.ref, Symptom.NO_ENDPOINTS)},
        related={
            Ref("Endpoints", service.name, service.namespace),
            *(Ref("Node", each.actual) for each in renamed),
        },
    )


def _from_log(evidence: Evidence, target: Ref, nodes: dict[str, str]) -> Iterator[Finding]:
    service = evidence.get(Service, target.name, target.namespace) if target.namespace else None
    endpoints = evidence.get(Endpoints, target.name, target.namespace) if service else None
    if service and endpoints:
        renamed = {
            Renamed(each.ip, each.node_name, nodes[each.ip])
            for each in endpoints.all_addresses
            if each.node_name and nodes.get(each.ip, each.node_name) != each.node_name
        }
        # The log may be old: pods that agree with the Endpoints overrule it.
        current = {
            (pod.status.pod_ip, pod.spec.node_name)
            for pod in labelled(evidence, target.namespace, service.spec.selector)
        }
        if still := sorted(each for each in renamed if (each.ip, each.listed) not in current):
            yield _frozen(evidence, service, still)
    elif service is not ABSENT and (target.namespace or not evidence.all(Service).complete):
        ip, node = next(iter(nodes.items()))
        previews = _fixes(evidence, service) if service and not evidence.source.live else [_by_hand(target)]
        yield Finding(
            object=target,
            severity=Severity.CRITICAL,
            summary="The log shows that its Endpoints are frozen.",
            cause=f"{ip} now belongs to a node called {node}. {_FROZEN}",
            evidence=[f"Cannot change NodeName for {ip} to {node}" for ip, node in nodes.items()],
            fixes=previews,
            confirmed=False,
            next_command="kubectl fixit diagnose stale-endpoints --context CONTEXT",
        )


def _service_named(evidence: Evidence, name: str, namespace: str) -> Ref:
    namesakes = [each.ref for each in evidence.all(Service) if each.name == name]
    return namesakes[0] if not namespace and len(namesakes) == 1 else Ref("Service", name, namespace)


def _exposed_daemon(evidence: Evidence, service: Service) -> DaemonSet | None:
    version = evidence.source.version
    if version and version >= _FIXED_IN:
        return None
    for daemon in evidence.within(DaemonSet, service.namespace):
        is_old = version is not None or daemon.api_version == "extensions/v1beta1"
        template = daemon.spec.template
        if (
            is_old
            and template.spec.host_network
            and has_labels(template.metadata.labels, service.spec.selector)
        ):
            return daemon
    return None


def _pattern(evidence: Evidence, service: Service, daemon: DaemonSet) -> Finding:
    raw = evidence.raw(service.ref)
    return Finding(
        object=service.ref,
        severity=Severity.INFO,
        summary="Its Endpoints will freeze if a node changes name and keeps its address.",
        cause=f"It is headless, and lists the node addresses of the hostNetwork {daemon.ref}. {_FROZEN}",
        fixes=[
            manual_fix("nothing is broken yet", "Upgrade the control plane to 1.13 or later."),
            *([_delete_service(evidence, service, raw)] if raw else []),
        ],
        related={daemon.ref},
    )


def _fixes(evidence: Evidence, service: Service) -> list[Fix]:
    raw = evidence.raw(service.ref)
    endpoints = evidence.raw(Ref("Endpoints", service.name, service.namespace))
    if not raw or not service.spec.selector:  # Nothing would rebuild hand-made Endpoints.
        return [_by_hand(service.ref)]
    first = _rebuild(service, raw, endpoints) if endpoints else _by_hand(service.ref)
    return [first, _delete_service(evidence, service, raw)]


def _by_hand(service: Ref) -> Fix:
    return manual_fix(
        "have the controller rebuild the Endpoints",
        f"Check that the Service has a selector: kubectl get {service.kubectl} -o wide",
        f"Delete its Endpoints: kubectl delete {Ref('Endpoints', service.name, service.namespace).kubectl}",
        "Touch it, or they do not come back: "
        f"kubectl annotate {service.kubectl} --overwrite rebuilt=$(date +%s)",
        "Upgrade the control plane to 1.13 or later, or it can happen again.",
    )


def _rebuild(service: Service, raw: Json, endpoints: Json) -> Fix:
    mark = patch("mark the Service with this run", raw, {RUN_MARK: RUN_ID})
    drop = delete("delete the frozen Endpoints", endpoints, urgent=True)
    # An old controller does not watch Endpoints: only a change to the Service wakes it.
    touch = structs.replace(mark.inverse("take the mark off, which wakes the controller"), urgent=True)
    return Fix(
        strategy="rebuild-endpoints",
        risk=Risk.DISRUPTIVE,
        summary="have the controller rebuild the Endpoints",
        consequences=(f"{service.ref} has no endpoints for a moment.",),
        steps=(
            mark,
            drop,
            touch,
            Wait(name="the Endpoints match the pods", condition=endpoints_match_pods.of(service.ref)),
        ),
        undo=(
            mark.inverse("take the mark off the Service"),
            create("put the Endpoints back if none came", endpoints, if_absent=True, only_after=drop.name),
        ),
        not_undone="Rebuilt Endpoints stay, as the old ones were wrong.",
    )


def _delete_service(evidence: Evidence, service: Service, raw: Json) -> Fix:
    consequences = [f"{user} relies on it and stops working." for user in used_by(evidence, service)]
    if service.metadata.annotations.get("prometheus.io/scrape") == "true":
        consequences.append("It has prometheus.io/scrape: Prometheus silently stops scraping these pods.")
    consequences.append(
        f"Clients that look up {service.name}.{service.namespace} fail; they cannot be listed."
    )
    drop = delete("delete the Service", raw)
    endpoints = Ref("Endpoints", service.name, service.namespace)
    return Fix(
        strategy="delete-service",
        risk=Risk.DISRUPTIVE,
        summary="delete the headless Service, and its Endpoints with it",
        consequences=tuple(consequences),
        steps=(drop, Wait(name="its Endpoints are gone", condition=gone.of(endpoints))),
        undo=(create("create the Service again", raw, only_after=drop.name),),
        refusal=_reason_to_keep(evidence, service),
    )


def _reason_to_keep(evidence: Evidence, service: Service) -> str:
    if not service.headless:
        return "The Service is not headless: clients dial its cluster IP."
    if needs := list(needed_by(evidence, service)):
        return f"{some(needs)} cannot work without it."
    unread = [kind.API.plural for kind in NEEDING_KINDS if not evidence.all(kind).covers(service.namespace)]
    return f"Could not check whether {some(unread)} need it." if unread and evidence.source.live else ""


RULE = Rule(
    name="stale-endpoints",
    title="A Service's Endpoints froze when a node changed name",
    cause="""API servers before 1.13 refuse an update that gives a listed address another node name
    ("Cannot change NodeName"). The whole Endpoints object then stays as it was, so no pod can join or leave
    it. A headless Service over hostNetwork pods is the usual victim, as its addresses are the nodes' own.""",
    evidence="""An address is listed under one node while the selected pod that has it runs on another, or the
    controller manager's log shows the refusal. The bare pattern, on a server or in manifests old enough to
    have the bug, is a note. On newer servers, a log or a dump's event may show a pod that EndpointSlices
    leave out because its Node is gone: that is a warning, as is a pod listed at an address that it
    no longer has.""",
    healthy="""The same pattern on 1.13 or later, as kube-prometheus ships it; a Service without a selector;
    a pod that changed less than `--min-age` ago.""",
    strategies={
        "rebuild-endpoints": """Disruptive. Deletes the Endpoints and touches the Service, so that the
        controller makes them anew. Verified when they match the pods.""",
        "delete-service": """Disruptive. Deletes the headless Service, after listing what relies on it.
        Refused if a StatefulSet, webhook or APIService needs it. Undo creates it again.""",
    },
    check=check,
    hints=hints,
    reads=(Service, Endpoints, Pod),
    consults=(DaemonSet, Node, ReplicaSet, Job, *NEEDING_KINDS, *USING_KINDS),
    clues=(REFUSAL, NODE_NOT_FOUND),
    writes=(Grant("", "services", "patch create delete"), Grant("", "endpoints", "create delete")),
)
