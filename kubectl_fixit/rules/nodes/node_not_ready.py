"""A node is NotReady, or its kubelet is down, and no other rule knows why."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kubectl_fixit.kube.impact import IMPACT_KINDS, impact_of
from kubectl_fixit.kube.kubelet.certificate import EXPIRED, client_certificate
from kubectl_fixit.kube.kubelet.config import find_kubelet
from kubectl_fixit.kube.kubelet.last_words import (
    LAST_WORDS,
    START_OR_EXIT,
    STRAY_WORD,
    advice_on,
    settings_named,
)
from kubectl_fixit.kube.kubelet.obstacles import CGROUPS, CRI, FLAGS, SWAP
from kubectl_fixit.kube.kubelet.state import journal, kubelet_is_up, pasted
from kubectl_fixit.kube.machine import fatal_line, unit_state
from kubectl_fixit.kube.pods import unready_by_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import log_finding, look_further, unsettled_matches

_LONGEST_QUOTE = 400


def check(evidence: Evidence) -> Iterator[Finding]:
    sick = {node.name: node for node in evidence.all(Node) if _is_sick(evidence, node)}
    stranded = _stranded(evidence, set(sick)) if sick else {}
    seen = {finding.object.name: finding for finding in hints(evidence)}
    for name, node in sick.items():
        finding = _from_the_api(evidence, node)
        if closer := seen.get(name):
            finding = replace(closer, evidence=[*closer.evidence, *finding.evidence], confirmed=True)
        yield _with_effects(evidence, finding, stranded.get(name, {}))


def _is_sick(evidence: Evidence, node: Node) -> bool:
    ready = node.status.condition("Ready")
    if ready is None or ready.status == "True" or node.deleting:
        return False
    return evidence.has_lasted(ready.last_transition_time or node.metadata.creation_timestamp)


def _from_the_api(evidence: Evidence, node: Node) -> Finding:
    ready = node.status.condition("Ready")
    assert ready
    since = f" since {ready.last_transition_time:%Y-%m-%d %H:%M} UTC" if ready.last_transition_time else ""
    is_silent = ready.status != "False"
    is_reached = any(host.machine.name == node.name and host.machine.running for host in evidence.hosts)
    if not is_silent:
        cause = f"Its kubelet runs, and says: {ready.message or ready.reason}"
        step = (
            "Check the network plugin's pod on it."
            if "etwork" in ready.message
            else "Check its container runtime."
        )
    elif is_reached:
        cause = "Its machine is up, but the kubelet's reports do not reach the API server."
        step = "Check the route to the API server, and the node's clock."
    else:
        cause = "Its kubelet has stopped reporting: the machine is down or cut off, or the kubelet is dead."
        step = "Check that the machine is on. If it is gone for good, delete the Node."
    return Finding(
        object=node.ref,
        severity=Severity.WARNING if node.spec.unschedulable else Severity.CRITICAL,
        summary=f"Node {node.name} is NotReady{since}{', and cordoned' if node.spec.unschedulable else ''}.",
        cause=cause,
        evidence=[f"Ready={ready.status} ({ready.reason})"],
        fixes=[manual_fix("look at the machine", step, "There, read: journalctl -u kubelet -n 500")],
        next_command="" if is_reached else look_further(evidence, node.name),
        symptoms=[(node.ref, Symptom.NOT_READY)],
    )


def _stranded(evidence: Evidence, sick: set[str]) -> dict[str, dict[Ref, list[Pod]]]:
    """By node, the workloads whose unready pods are all on sick nodes."""
    found: dict[str, dict[Ref, list[Pod]]] = defaultdict(lambda: defaultdict(list))
    for owner, pods in evidence.derived(unready_by_owner).items():
        if all(pod.spec.node_name in sick for pod in pods):
            for pod in pods:
                found[pod.spec.node_name][owner].append(pod)
    return found


def _with_effects(evidence: Evidence, finding: Finding, stranded: dict[Ref, list[Pod]]) -> Finding:
    impacts = [impact_of(evidence, owner, Symptom.NOT_READY, pods=pods) for owner, pods in stranded.items()]
    emptied = sorted({service.path for impact in impacts for service in impact.emptied})
    notes = [f"{count(sum(map(len, stranded.values())), 'pod')} on it: not ready."] if stranded else []
    notes += [f"Services left without endpoints: {some(emptied)}."] if emptied else []
    return replace(
        finding,
        severity=Severity.CRITICAL if emptied else finding.severity,
        evidence=[*finding.evidence, *notes],
        explains={effect for impact in impacts for effect in impact.explains},
        related={ref for impact in impacts for ref in impact.related},
    )


def hints(evidence: Evidence) -> Iterator[Finding]:
    for host in evidence.hosts:
        with suppress(HostError):  # The rules that need the machine report this.
            yield from _from_the_machine(evidence.on(host))
    for name, matches in unsettled_matches(evidence, [LAST_WORDS, STRAY_WORD], _speaks_for_itself):
        last = max(matches, key=lambda match: match.position)
        line = last.text.removeprefix('command failed" err="')
        line = line.removesuffix('"') if line.count('"') % 2 else line
        fix = manual_fix(
            "act on the kubelet's error", advice_on(line) or "Read: journalctl -u kubelet -n 500"
        )
        for finding in log_finding(
            evidence, name, [last], what="it exits with an error", cause=line, fix=fix
        ):
            places = _places(evidence, name, line)
            yield replace(finding, evidence=places, explains=(), symptoms=finding.explains)


def _places(evidence: Evidence, name: str, line: str) -> list[str]:
    for host in evidence.hosts:
        with suppress(HostError):
            if host.machine.name == name and (kubelet := find_kubelet(evidence.on(host))):
                return list(settings_named(kubelet, line))
    return []


def _speaks_for_itself(evidence: Evidence) -> object:
    """A running machine does. So do files that another rule has held against the log, and found put right."""
    if evidence.hosts[0].machine.running:
        return find_kubelet(evidence)
    line = "".join(match.text for match in pasted(evidence, LAST_WORDS)[-1:])
    if "bootstrap" in line and pasted(evidence, EXPIRED):
        return evidence.derived(client_certificate)
    return any(re.search(each.sign, line) for each in (FLAGS, SWAP, CRI, CGROUPS)) and find_kubelet(evidence)


def _from_the_machine(evidence: Evidence) -> Iterator[Finding]:
    kubelet, host = find_kubelet(evidence), evidence.hosts[0]
    if not kubelet or kubelet_is_up(evidence) is not False:
        return
    state, node = unit_state(host, kubelet.unit), Ref("Node", host.machine.name)
    is_stopped = state.get("ActiveState") == "inactive"
    line = "" if is_stopped else fatal_line(journal(evidence))[:_LONGEST_QUOTE]
    step = f"systemctl enable --now {kubelet.unit}" if is_stopped else advice_on(line)
    yield Finding(
        object=node,
        severity=Severity.CRITICAL,
        summary=f"The kubelet on {node.name} is not running.",
        cause=f"It exits with: {line}"
        if line
        else "It was stopped."
        if is_stopped
        else "Its journal gives no reason.",
        evidence=[
            f"{kubelet.unit} is {state.get('ActiveState')} ({state.get('SubState')}).",
            *_places(evidence, node.name, line),
        ],
        fixes=[
            manual_fix(
                "start it" if is_stopped else "act on its error",
                step or f"Read: journalctl -u {kubelet.unit} -n 500",
            )
        ],
        symptoms=[(node, Symptom.NOT_READY)],
    )


RULE = Rule(
    name="node-not-ready",
    title="A node is NotReady, and no other rule knows why",
    cause=(
        "The machine is down or cut off, its kubelet is dead, or the kubelet reports a broken runtime or "
        "network plugin. The pods on it, and Services that they leave empty, are folded into this one "
        "finding."
    ),
    evidence=(
        "The Node's Ready condition. With `--ssh` or `--node-root /`, the kubelet's state and the last fatal "
        "line of its journal; or such a line in a log."
    ),
    healthy="A node that has been NotReady for less than `--min-age`, or is being deleted.",
    check=check,
    reads=(Node,),
    consults=IMPACT_KINDS,
    clues=(LAST_WORDS, STRAY_WORD, START_OR_EXIT),
    hints=hints,
)
