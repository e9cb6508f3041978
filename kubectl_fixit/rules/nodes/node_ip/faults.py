"""The ways in which a node's address goes wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kubectl_fixit.kube.addresses import is_added
from kubectl_fixit.kube.networks import IP, parse_ip, parse_ips
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.finding import Severity
from kubectl_fixit.model.logs import Clue, LogMatch
from kubectl_fixit.rules.nodes.findings import on_node, quotes
from kubectl_fixit.rules.nodes.node_ip.survey import Survey

STATUS_REFUSED = Clue(
    "node-addresses-out-of-order",
    r"The order in patch list:(?P<addresses>.{0,2000}?(?:In|Ex)ternalIP.{0,2000}?)"
    r"doesn.t match \$setElementOrder list",
)
NOT_ON_HOST = Clue(
    "node-ip-not-on-host",
    r'[Nn]ode IP: "(?P<ip>[0-9a-f.:]+)" not found in the host.s network interfaces',
)
NOT_IN_CLOUD = Clue(
    "node-ip-not-in-cloud",
    r"failed to get node address from cloud provider that matches ip: (?P<ip>[0-9a-f.:]*[0-9a-f])",
)

_UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized"
_LOCAL_BRIDGES = ("docker0", "cni0", "virbr0")
_VIRTUALBOX_NAT = parse_ip("10.0.2.15")


@dataclass(frozen=True)
class Fault:
    summary: str
    cause: str
    proof: Sequence[str]
    wrong: IP | None = None  # The address to get away from.
    severity: Severity = Severity.CRITICAL
    stops_heartbeat: bool = False
    named: Sequence[IP] = ()  # The node's addresses, as far as a log tells them.
    by_hand: tuple[str, ...] = ()  # What to do, where no address can be chosen from here.


def status_refused(survey: Survey, matches: Sequence[LogMatch]) -> Fault | None:
    if not matches or survey.pins:
        return None
    named = list(
        dict.fromkeys(parse_ips(re.findall(r"address:([0-9a-f.:]+)", matches[-1].groups["addresses"])))
    )
    return Fault(
        f"The kubelet{on_node(survey.name)} cannot post its status: the machine has a second address.",
        f"With no node IP set, it reports every address ({some(named) or 'more than one'}). Before 1.16 it "
        "lists them in an order that the API server refuses, so its heartbeat is lost too.",
        ["Log: The order in patch list … doesn't match $setElementOrder list"],
        stops_heartbeat=True,
        named=named,
    )


def not_in_cloud(survey: Survey, matches: Sequence[LogMatch]) -> Fault | None:
    """The machine may well have the address: it is the cloud provider that does not list it."""
    node = survey.node
    waits = node is not None and any(taint.key == _UNINITIALIZED for taint in node.spec.taints)
    accepted = str(survey.reported) if node and node.ready and not waits else ""
    said = [each for each in matches if each.clue == NOT_IN_CLOUD.name and each.groups["ip"] != accepted]
    if not (said := [each for each in said if each.groups["ip"] in survey.pins or not survey.pinned]):
        return None
    ip = said[-1].groups["ip"]
    return Fault(
        f"The kubelet{on_node(survey.name)} is told to use {ip}, which its cloud provider does not list.",
        "The provider accepts only a --node-ip that it knows for this machine. Until then the Node's "
        f"addresses are not set, and a new Node keeps the taint {_UNINITIALIZED}.",
        [*_place(survey), *quotes(said)],
        parse_ip(ip),
        by_hand=(
            f"If {ip} is the right address, tell the cloud controller manager about its network.",
            "Otherwise set --node-ip to an address that the provider lists, and restart the kubelet.",
            "Do not edit the provided-node-ip annotation or remove the taint: neither sets the addresses.",
        ),
    )


def _place(survey: Survey) -> list[str]:
    return [f"{survey.pinned.where}: node IP {survey.pinned.value}"] if survey.pinned else []


def not_on_host(survey: Survey, matches: Sequence[LogMatch]) -> Fault | None:
    """By the list of its addresses where that is whole, else by the kubelet's word."""
    if survey.is_complete:
        lost = [pin for pin in survey.pins if not survey.find(parse_ip(pin))]
    else:
        said = [each.groups["ip"] for each in matches if each.clue == NOT_ON_HOST.name]
        lost = [ip for ip in said if ip in survey.pins or not survey.pinned]
    if not lost:
        return None
    return Fault(
        f"The kubelet{on_node(survey.name)} is told to use {lost[-1]}, which the machine does not have.",
        "It ignores that --node-ip, so the Node keeps a stale address or has none, and logs, exec and the "
        "pod network cannot reach it.",
        [*_place(survey), *quotes(match for match in matches if match.groups["ip"] in lost)],
        parse_ip(lost[-1]),
    )


def duplicate(survey: Survey) -> Fault | None:
    ip = survey.reported
    others = [node.name for node in survey.others_with(ip)]
    if not ip or not others:
        return last_on_nat(survey)
    how = f"{survey.pinned.where} sets it" if str(ip) in survey.pins and survey.pinned else ""
    return Fault(
        f"{survey.name} reports {ip}, and so {'does' if len(others) == 1 else 'do'} {some(others)}.",
        f"{how or 'Without --node-ip a kubelet takes the address of the default route'}, and that address "
        "is not this node's alone. Logs, exec and the pod network reach the wrong machine.",
        [f"InternalIP {ip} is on {len(others) + 1} Nodes."],
        ip,
    )


def last_on_nat(survey: Survey) -> Fault | None:
    """Unique and still useless, as a Vagrant machine's address is once its twins are fixed."""
    nat = survey.find(survey.reported)
    if not nat or not (nat.ip == _VIRTUALBOX_NAT or nat.device in _LOCAL_BRIDGES):
        return None
    what = "VirtualBox's NAT address" if nat.ip == _VIRTUALBOX_NAT else "a local bridge's address"
    peers = [ip for ip in survey.peers if survey.others_with(ip)]
    if any(ip in nat.interface.network for ip in peers):
        return None
    if not any(ip in each.interface.network for each in survey.candidates(nat.ip) for ip in peers):
        return None
    return Fault(
        f"{survey.name} reports {nat.ip}, {what}, which no other node can reach.",
        "Without --node-ip a kubelet takes the address of its host name or of the default route. The other "
        "nodes are on another network.",
        [f"InternalIP {nat.ip} is on {nat.device}."],
        nat.ip,
    )


def floating(survey: Survey) -> Fault | None:
    """An extra address that someone pinned on purpose is left alone, unless a failover tool claims it."""
    ip = survey.reported or next(iter(parse_ips(survey.pins)), None)
    address = survey.find(ip)
    if ip and (file := dict(survey.floating).get(ip)):
        proof = f"{file} lists {ip} as a virtual address."
    elif address and not survey.pins and is_added(address, survey.addresses):
        proof = f"{address} is an addition to that interface's own address."
    else:
        return None
    return Fault(
        f"{survey.name} reports {ip}, a floating address.",
        "When that address moves to another machine, this node's logs, exec and pod traffic go with it.",
        [proof],
        ip,
        Severity.WARNING,
    )
