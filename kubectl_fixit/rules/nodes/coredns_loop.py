"""CoreDNS forwards queries to itself, because its node's resolv.conf names a loopback address."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from kubectl_fixit.conditions.kubelet import coredns_runs
from kubectl_fixit.fixes.node import restart_fix
from kubectl_fixit.kube.coredns import NAMESPACE, coredns_container, coredns_pods
from kubectl_fixit.kube.impact import IMPACT_KINDS, impact_of
from kubectl_fixit.kube.kubelet.config import RESOLV_CONF, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.state import node_ref
from kubectl_fixit.kube.networks import IP, parse_ips
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import ConfigMap, Node
from kubectl_fixit.model.records.pods import ContainerStatus, Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Delete, Step, Wait
from kubectl_fixit.rules.nodes.findings import UNNAMED, advice, look_further, on_node

LOOP = Clue(
    "coredns-loop", r'plugin/loop: (?:Loop \(.{0,120}?\) detected|Seen "HINFO|Forwarding loop detected)'
)

_CORE_FILE = Ref("ConfigMap", "coredns", NAMESPACE)
_FORWARDS_TO_LOOPBACK = re.compile(
    r"^\s*(?:forward|proxy)\s+\S+\s(?:.*\s)?(?:127\.[\d.]+|::1|\[::1\])(?::53)?(?!\S)", re.M
)
_UPSTREAM_FILES = (
    "/run/systemd/resolve/resolv.conf",
    "/run/NetworkManager/no-stub-resolv.conf",
    "/etc/resolv.conf",
)
_KEY = "resolv-conf"
_CAUSE = (
    "CoreDNS forwards to the nameservers in its node's resolv.conf. Inside its pod, a loopback address is "
    "itself."
)
_HOLD_SECONDS = 5  # CoreDNS is ready for a moment before it finds a loop.


class Loop(NamedTuple):
    quote: str
    pods: list[Pod]  # Those that crash; none if only a pasted log tells of it.


def check(evidence: Evidence) -> Iterator[Finding]:
    kubelet, loop = find_kubelet(evidence), _loop(evidence)
    if not kubelet or not loop or _corefile_line(evidence):
        return
    setting = kubelet.setting(RESOLV_CONF)
    path = setting.value if setting else "" if kubelet.layout.EMBEDDED else "/etc/resolv.conf"
    if not (loopbacks := [ip for ip in _nameservers(kubelet, path) if ip.is_loopback]):
        return
    name = node_ref(evidence).name
    here = [pod for pod in loop.pods if pod.spec.node_name == name]
    proof = (
        f"{path} names {some(loopbacks)}, and is the kubelet's resolvConf by "
        f"{setting.where if setting else 'default'}."
    )
    finding = _finding(evidence, node_ref(evidence), loop, here, _fix(evidence, kubelet, here))
    if loop.pods and not here:
        finding = replace(
            finding, severity=Severity.WARNING, summary=f"CoreDNS will crash in a loop on {name} too."
        )
    yield replace(finding, evidence=[proof, *finding.evidence])


def hints(evidence: Evidence) -> Iterator[Finding]:
    if not (loop := _loop(evidence)):
        return
    if line := _corefile_line(evidence):
        fix = manual_fix("forward to real nameservers", f"kubectl edit {_CORE_FILE.kubectl}")
        finding = _finding(evidence, _CORE_FILE, loop, loop.pods, fix)
        yield replace(finding, cause=f"Its Corefile says `{line}`, which inside its pod is itself.")
        return
    fix = manual_fix(
        "give the kubelet a resolv.conf that names the real nameservers",
        f"Set resolvConf in the kubelet's config file; with systemd-resolved, to {_UPSTREAM_FILES[0]}.",
        "Restart the kubelet, then delete the CoreDNS pods. Removing `loop` from the Corefile only hides it.",
    )
    unplaced = [] if any(map(_has_resolv_conf, map(evidence.on, evidence.hosts))) else [UNNAMED]
    for name in sorted({pod.spec.node_name for pod in loop.pods}) or unplaced:
        here = [pod for pod in loop.pods if pod.spec.node_name == name]
        finding = _finding(evidence, Ref("Node", name), loop, here, advice(evidence, name, fix))
        route = "--ssh" if name == UNNAMED else "--node"
        yield replace(finding, confirmed=False, next_command=look_further(evidence, name, route))


def _has_resolv_conf(evidence: Evidence) -> bool:
    with suppress(HostError):
        kubelet = find_kubelet(evidence)
        return bool(kubelet and _nameservers(kubelet, kubelet.value(RESOLV_CONF, "/etc/resolv.conf")))
    return False


def _loop(evidence: Evidence) -> Loop | None:
    """One pod's log is read. A pasted one stands in only where the pods do not contradict it."""
    pods, pasted = coredns_pods(evidence), evidence.logs.find(LOOP)
    crashing = [
        pod for pod in pods if not pod.ready and any(map(_has_crashed, pod.status.container_statuses))
    ]
    log = _crash_log(evidence, crashing[0]) if crashing else None
    if found := re.search(LOOP.pattern, log or ""):
        return Loop(found[0], crashing)
    return Loop(pasted[-1].text, crashing) if pasted and (crashing or not pods) else None


def _crash_log(evidence: Evidence, pod: Pod) -> str | None:
    """While the dead container is still the current one, the kubelet has removed the one before it."""
    name = coredns_container(pod)
    is_current = any(each.name == name and each.state.terminated for each in pod.status.container_statuses)
    return evidence.pod_log(pod.ref, name, previous=not is_current)


def _has_crashed(status: ContainerStatus) -> bool:
    return bool(status.restart_count or status.state.terminated)


def _corefile_line(evidence: Evidence) -> str:
    raw = evidence.raw(_CORE_FILE)
    found = _FORWARDS_TO_LOOPBACK.search(str(value_at(raw, "/data/Corefile"))) if raw else None
    return found[0].strip() if found else ""


def _nameservers(kubelet: Kubelet, path: str) -> list[IP]:
    text = kubelet.files.text(path) if path.startswith("/") else ""
    return parse_ips(re.findall(r"^\ufeff?[ \t]*nameserver[ \t]+(\S+)", text, re.MULTILINE))


def _finding(evidence: Evidence, ref: Ref, loop: Loop, pods: list[Pod], fix: Fix) -> Finding:
    symptoms = (Symptom.CRASHING, Symptom.NOT_READY)
    impacts = [impact_of(evidence, top_owner(evidence, pod), *symptoms, pods=[pod]) for pod in pods]
    return Finding(
        object=ref,
        severity=Severity.CRITICAL,
        summary=(
            f"CoreDNS{on_node(ref.name) if ref.kind == 'Node' else ''} crashes: it forwards queries to "
            "itself."
        ),
        cause=_CAUSE,
        evidence=[f"CoreDNS: {loop.quote}"],
        fixes=[fix],
        explains={effect for impact in impacts for effect in impact.explains},
        related={each for impact in impacts for each in impact.related},
    )


def _fix(evidence: Evidence, kubelet: Kubelet, pods: list[Pod]) -> Fix:
    def is_sound(path: str) -> bool:
        servers = _nameservers(kubelet, path)
        return bool(servers) and not any(ip.is_loopback for ip in servers)

    node = node_ref(evidence)
    path = evidence.given.values.get(_KEY) or next(filter(is_sound, _UPSTREAM_FILES), "")
    fix = Fix(
        strategy=_KEY,
        risk=Risk.DISRUPTIVE,
        summary=f"set the kubelet's resolvConf to {path or 'a sound file'}",
    )
    if not path:
        question = Question(_KEY, f"Which file on {node.name} lists the real nameservers?")
        return structs.replace(fix, question=question)
    if not is_sound(path):
        return structs.replace(fix, refusal=f"{path} on {node.name} names no nameserver, or a loopback one")
    steps: list[Step] = []
    if (
        evidence.source.live
        and evidence.hosts[0].machine.running
        and pods
        and all(pod.controller for pod in pods)
    ):
        steps += [Delete(name=f"replace {pod.ref}", target=pod.ref, uid=pod.metadata.uid) for pod in pods]
        runs = coredns_runs.of(node, pods=len(coredns_pods(evidence)))
        steps.append(Wait(name="CoreDNS stays ready", condition=runs, hold_seconds=_HOLD_SECONDS))
    fix = structs.replace(
        fix,
        summary=fix.summary + (", restart it and replace the CoreDNS pods" if steps else " and restart it"),
        consequences=(
            f"New pods on {node.name} get {some(_nameservers(kubelet, path))} as upstream nameservers.",
        ),
        steps=tuple(steps),
        manual=()
        if steps
        else (f"Replace any CoreDNS pod on {node.name}: a pod keeps the file that it began with.",),
    )
    return restart_fix(evidence, lambda each: set_option(each, RESOLV_CONF, path), fix)


RULE = Rule(
    name="coredns-loop",
    title="CoreDNS crashes because it forwards queries to itself",
    cause=(
        "On a node with systemd-resolved or dnsmasq, /etc/resolv.conf names a loopback address. The kubelet "
        "hands that file to CoreDNS, which then asks itself, notices, and exits."
    ),
    evidence=(
        "`plugin/loop` in a crashed CoreDNS pod's log or in `--log`, and the file that `resolvConf` names."
    ),
    healthy="A loopback nameserver where CoreDNS runs well. CoreDNS that crashes for another reason.",
    strategies={
        _KEY: (
            "Disruptive. Points `resolvConf` at the file that lists the node's real nameservers, restarts "
            "the kubelet and replaces the CoreDNS pods on that node. Name another file with `--set "
            "resolv-conf=PATH`."
        )
    },
    check=check,
    needs_node=True,
    consults=(*IMPACT_KINDS, Node, ConfigMap),
    clues=(LOOP,),
    hints=hints,
    reads_also=(Grant("", "pods/log", "get"),),
    writes=(Grant("", "pods", "delete"),),
)
