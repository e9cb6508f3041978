"""Pinning a node's address."""

from msgspec import structs

from kubectl_fixit.conditions.nodes import node_has_address, node_ready, runs_with
from kubectl_fixit.fixes.node import restart_fix
from kubectl_fixit.kube.kubelet.config import NODE_IP, Kubelet
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.state import node_ref
from kubectl_fixit.kube.networks import IP, parse_ip, parse_ips
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Question, Risk, manual_fix
from kubectl_fixit.model.steps import Wait
from kubectl_fixit.rules.nodes.node_ip.faults import Fault
from kubectl_fixit.rules.nodes.node_ip.survey import Survey

_KEY = "ip"
_API_SERVER_MANIFEST = "/etc/kubernetes/manifests/kube-apiserver.yaml"


def pin_fix(evidence: Evidence, kubelet: Kubelet, survey: Survey, fault: Fault) -> Fix:
    candidates = [str(each.ip) for each in survey.candidates(fault.wrong)]
    answer = evidence.given.values.get(_KEY) or (candidates[0] if len(candidates) == 1 else "")
    setting = "nodeIP" if kubelet.layout.LAST_RELEASE else "--node-ip"
    fix = Fix(strategy="pin", risk=Risk.DISRUPTIVE, summary=f"set {setting} to the node's own address")
    if not answer:
        choices = tuple(candidates or map(str, fault.named))
        return structs.replace(
            fix, question=Question(_KEY, f"Which address is {survey.name}'s own?", choices)
        )
    if refusal := _objection(survey, answer):
        return structs.replace(fix, refusal=refusal)
    value = ",".join(map(str, _with_other_family(survey, parse_ips(answer.split(",")), fault.wrong)))
    fix = structs.replace(
        fix,
        summary=(
            f"set {setting}{': ' if kubelet.layout.LAST_RELEASE else '='}{value} and restart {kubelet.unit}"
        ),
        consequences=_consequences(kubelet, survey, value),
        steps=_proof(evidence, kubelet, survey, value, fault),
    )
    return restart_fix(evidence, lambda each: set_option(each, NODE_IP, value), fix)


def pin_by_hand(survey: Survey, fault: Fault) -> Fix:
    if fault.by_hand:
        return manual_fix("make --node-ip and the cloud provider agree", *fault.by_hand)
    candidates = survey.candidates(fault.wrong)
    address = str(candidates[0].ip) if len(candidates) == 1 else "ADDRESS"
    return manual_fix(
        f"give the kubelet its own address with --node-ip={address}",
        f"kubeadm: add --node-ip={address} to KUBELET_EXTRA_ARGS in /etc/default/kubelet or "
        "/etc/sysconfig/kubelet.",
        "k3s and RKE2: set node-ip in config.yaml. OpenShift 3: set nodeIP in "
        "/etc/origin/node/node-config.yaml.",
        "Restart the kubelet. Editing the Node does not last.",
    )


def _objection(survey: Survey, answer: str) -> str:
    ips = [parse_ip(part) for part in answer.split(",")]
    if None in ips or "%" in answer or len({ip.version for ip in ips if ip}) < len(ips):
        return f"{answer!r} is not an IP address, or one of each family with a comma between"
    for ip in filter(None, ips):
        if ip.is_loopback or ip.is_link_local or ip.is_multicast or ip.is_unspecified:
            return f"{ip} cannot be a node's address"
        if survey.is_complete and not survey.find(ip):
            return f"{survey.name} does not have {ip}"
        if others := survey.others_with(ip):
            return f"{others[0].name} reports {ip} too"
        if file := dict(survey.floating).get(ip):
            return f"{ip} floats between machines, by {file}"
    return ""


def _with_other_family(survey: Survey, chosen: list[IP], wrong: IP | None) -> list[IP]:
    """A dual-stack node keeps its sound address, and the order of its families."""
    pins = parse_ips(survey.pins)
    kept = [ip for ip in pins if ip != wrong and ip.version not in {each.version for each in chosen}]
    order = [ip.version for ip in (*pins, *chosen)]
    return sorted([*chosen, *kept], key=lambda ip: order.index(ip.version)) if kept else chosen


def _consequences(kubelet: Kubelet, survey: Survey, value: str) -> tuple[str, ...]:
    if str(survey.reported) == value.partition(",")[0]:
        return ()
    found = [
        "Pods on the host's network show the old address until they are recreated. A network plugin that "
        "picks its own interface, as Flannel does, must be told separately."
    ]
    if kubelet.files.read(_API_SERVER_MANIFEST) or kubelet.unit in ("k3s", "rke2-server"):
        found.append(
            "This is a control-plane node: its certificates and etcd membership keep the old address."
        )
    return tuple(found)


def _proof(
    evidence: Evidence, kubelet: Kubelet, survey: Survey, value: str, fault: Fault
) -> tuple[Wait, ...]:
    """A wrong address does not stop a kubelet, so staying up is not enough."""
    node = node_ref(evidence)
    if evidence.source.live and survey.node:
        has_it = Wait(name=f"the Node reports {value}", condition=node_has_address.of(node, address=value))
        is_ready = Wait(name="the Node is Ready", condition=node_ready.of(node))
        return (has_it, is_ready) if fault.stops_heartbeat else (has_it,)
    if kubelet.layout.EMBEDDED:
        return ()
    given = runs_with.of(node, unit=kubelet.unit, argument=f"--node-ip={value}")
    return (Wait(name=f"the kubelet runs with {value}", condition=given),)
