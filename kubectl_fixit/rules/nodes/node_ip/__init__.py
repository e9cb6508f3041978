"""A node reports the wrong address, or too many."""

from collections.abc import Iterator
from dataclasses import replace

from kubectl_fixit.kube.addresses import ADDRESS, INTERFACE
from kubectl_fixit.kube.kubelet.config import find_kubelet
from kubectl_fixit.kube.kubelet.state import logged
from kubectl_fixit.kube.networks import parse_ips
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import advice, has_recovered, look_further, unsettled_matches
from kubectl_fixit.rules.nodes.node_ip import faults
from kubectl_fixit.rules.nodes.node_ip.faults import NOT_IN_CLOUD, NOT_ON_HOST, STATUS_REFUSED, Fault
from kubectl_fixit.rules.nodes.node_ip.pin import pin_by_hand, pin_fix
from kubectl_fixit.rules.nodes.node_ip.survey import (
    Survey,
    announced,
    nodes_by_address,
    survey_from_afar,
    survey_machine,
)


def check(evidence: Evidence) -> Iterator[Finding]:
    if not (kubelet := find_kubelet(evidence)):
        return
    survey = survey_machine(evidence, kubelet)
    missing = [*logged(evidence, NOT_ON_HOST), *logged(evidence, NOT_IN_CLOUD)] if survey.pins else []
    refused = [] if has_recovered(evidence, survey.name) else logged(evidence, STATUS_REFUSED)
    fault = (
        faults.not_on_host(survey, missing)
        or faults.not_in_cloud(survey, missing)
        or faults.status_refused(survey, refused)
        or faults.duplicate(survey)
        or faults.floating(survey)
    )
    if not fault:
        return
    if fault.by_hand and not evidence.given.values:
        fix = pin_by_hand(survey, fault)
    elif survey.pinned and fault.wrong and survey.pins and fault.wrong not in parse_ips(survey.pins):
        summary = f"restart {kubelet.unit}: {survey.pinned.where} already sets {survey.pinned.value}"
        fix = manual_fix(summary, f"systemctl daemon-reload && systemctl restart {kubelet.unit}")
    else:
        fix = pin_fix(evidence, kubelet, survey, fault)
    yield _finding(survey, fault, fix)


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, matches in unsettled_matches(evidence, (STATUS_REFUSED, NOT_ON_HOST, NOT_IN_CLOUD)):
        survey = survey_from_afar(evidence, name)
        refused = [each for each in matches if each.clue == STATUS_REFUSED.name]
        missing = [
            each
            for each in matches
            if each not in refused and not _has_moved_on(evidence, survey, each.groups["ip"])
        ]
        fault = faults.not_on_host(replace(survey, addresses=[]), missing) or faults.not_in_cloud(
            survey, missing
        )
        if fault := fault or faults.status_refused(survey, [] if has_recovered(evidence, name) else refused):
            yield replace(_from_afar(evidence, survey, fault), confirmed=False)
    peers = evidence.derived(nodes_by_address)
    for nodes in peers.values():
        for node in nodes if len(nodes) > 1 else ():
            survey = survey_from_afar(evidence, node.name)
            if node.ready and (fault := faults.duplicate(survey)):
                yield _from_afar(evidence, survey, fault)
    holders = {node.name for ip, _ in evidence.derived(announced) for node in peers.get(ip, ())}
    pasted = {name for name, _ in unsettled_matches(evidence, [ADDRESS])}
    for name in sorted(pasted | holders - {host.machine.name for host in evidence.hosts}):
        survey = survey_from_afar(evidence, name)
        if fault := faults.last_on_nat(survey) or faults.floating(survey):
            yield replace(_from_afar(evidence, survey, fault), confirmed=False)


def _has_moved_on(evidence: Evidence, survey: Survey, ip: str) -> bool:
    return has_recovered(evidence, survey.name) and survey.reported is not None and str(survey.reported) != ip


def _from_afar(evidence: Evidence, survey: Survey, fault: Fault) -> Finding:
    fix = advice(evidence, survey.name, pin_by_hand(survey, fault))
    return replace(_finding(survey, fault, fix), next_command=look_further(evidence, survey.name))


def _finding(survey: Survey, fault: Fault, fix: Fix) -> Finding:
    node = Ref("Node", survey.name)
    usable = [each for each in survey.addresses if each.is_usable]
    return Finding(
        object=node,
        severity=fault.severity,
        summary=fault.summary,
        cause=fault.cause,
        evidence=[*fault.proof, *([f"The machine has {some(usable)}."] if usable else [])],
        fixes=[fix],
        explains=[(node, Symptom.NOT_READY)] if fault.stops_heartbeat else (),
    )


RULE = Rule(
    name="node-ip",
    title="A node reports a shared, floating or missing address",
    cause=(
        "The kubelet picks the node's address itself unless it is told one. It may pick one that every "
        "machine has (Vagrant's 10.0.2.15) or one that floats (keepalived, kube-vip), or it may be told "
        "one that the machine has lost. Before 1.16, with a cloud provider, a second address makes every "
        "status update fail."
    ),
    evidence=(
        "One InternalIP on several Ready Nodes; the machine's addresses, from `ip addr` or a paste of it, "
        "against the Node's and `--node-ip`; or `doesn't match $setElementOrder list` in the kubelet's log."
    ),
    healthy=(
        "Dual stack. Nodes with many secondary addresses, as on EKS. An ExternalIP that is on no "
        "interface. A NotReady Node that a renamed machine left behind."
    ),
    strategies={
        "pin": (
            "Disruptive. Sets the address where the distribution reads it, restarts the kubelet and waits "
            "for the Node to report it. If several addresses are plausible it asks: answer with `--set "
            "ip=ADDRESS`."
        )
    },
    check=check,
    needs_node=True,
    consults=(Node,),
    clues=(STATUS_REFUSED, NOT_ON_HOST, NOT_IN_CLOUD, INTERFACE, ADDRESS),
    hints=hints,
)
