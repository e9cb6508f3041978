"""What is known of one node's addresses, and which of them it should report."""

import json
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from kubectl_fixit.kube.addresses import ADDRESS, INTERFACE, Address, addresses_in, is_added, scan_addresses
from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.kubelet.certificate import current, kubeconfig_of
from kubectl_fixit.kube.kubelet.config import NODE_IP, Kubelet, Setting
from kubectl_fixit.kube.kubelet.state import pasted
from kubectl_fixit.kube.networks import IP, parse_ip, parse_ips
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.host import Probe
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import Pod

_KEEPALIVED_BLOCK = re.compile(r"^[ \t]*virtual_ipaddress(?:_excluded)?\s*\{([^}]*)\}", re.MULTILINE)
_KUBE_VIP_ADDRESS = re.compile(r"""name"?: "?(?:vip_)?address"?,?\s+"?value"?: ["']?([0-9a-f.:]+)""")
_STAND_INS = ("virtual-kubelet", "kwok")


@dataclass(frozen=True)
class Survey:
    name: str
    node: Node | None
    peers: dict[IP, list[Node]]  # All nodes, by the address that each reports.
    addresses: list[Address]  # Empty if they are not known.
    pinned: Setting | None = None
    floating: tuple[tuple[IP, str], ...] = ()  # Each with the file or pod that says so.
    api_server: IP | None = None

    @property
    def reported(self) -> IP | None:
        return reported_by(self.node) if self.node else None

    @property
    def pins(self) -> list[str]:
        """`0.0.0.0` and `::` only choose a family, and a variable cannot be judged."""
        values = self.pinned.values if self.pinned else []
        return [value for value in values if value not in ("0.0.0.0", "::") and "$" not in value]

    @property
    def is_complete(self) -> bool:
        """A paste that shows the loopback too is taken for the whole list."""
        return any(each.ip.is_loopback for each in self.addresses) and len(self.addresses) > 1

    def others_with(self, ip: IP | None) -> list[Node]:
        """The other live machines that report it. A Node left behind by a rename is not one."""
        boot = self.node.status.node_info.boot_id if self.node else ""
        return [
            each
            for each in (self.peers.get(ip, []) if ip else [])
            if each.name != self.name and each.ready and not (boot and each.status.node_info.boot_id == boot)
        ]

    def find(self, ip: IP | None) -> Address | None:
        return next((each for each in self.addresses if each.ip == ip), None)

    def has_neighbours(self, address: Address) -> bool:
        """Whether the API server or another node is in its subnet."""
        others = [ip for ip in self.peers if self.others_with(ip)]
        return any(
            ip and ip != address.ip and ip in address.interface.network for ip in (self.api_server, *others)
        )

    def candidates(self, wrong: IP | None) -> list[Address]:
        """The addresses that could be the node's own, narrowed for as long as the evidence allows."""
        family = next((ip.version for ip in (wrong, self.reported) if ip), 4)
        found = [
            each
            for each in self.addresses
            if each.is_usable
            and each.ip.version == family
            and each.ip not in (wrong, *dict(self.floating))
            and not is_added(each, self.addresses)
            and not self.others_with(each.ip)
        ]
        replaces_lost = wrong is not None and not self.find(wrong)
        for narrowed in (
            [each for each in found if each.ip == self.reported],
            [each for each in found if replaces_lost and wrong and wrong in each.interface.network],
            [each for each in found if self.has_neighbours(each)],
        ):
            found = narrowed or found
        return found


def reported_by(node: Node) -> IP | None:
    return next(iter(parse_ips(node.internal_ips)), None)


def nodes_by_address(evidence: Evidence) -> dict[IP, list[Node]]:
    """Use as `evidence.derived(nodes_by_address)`. Simulated and edge nodes share addresses by design."""
    peers: dict[IP, list[Node]] = {}
    for node in evidence.all(Node):
        labels = node.metadata.labels
        is_machine = labels.get("type") not in _STAND_INS and "node-role.kubernetes.io/edge" not in labels
        if is_machine and (ip := reported_by(node)):
            peers.setdefault(ip, []).append(node)
    return peers


def survey_from_afar(evidence: Evidence, name: str) -> Survey:
    """Of a node that was not reached. Only a paste that names the machine is taken for its own."""
    matches = [
        each for clue in (INTERFACE, ADDRESS) for each in evidence.logs.about(clue, [name]) if each.host
    ]
    node = evidence.get(Node, name) or None
    return Survey(
        name,
        node,
        evidence.derived(nodes_by_address),
        addresses_in(matches),
        floating=evidence.derived(announced),
    )


def survey_machine(evidence: Evidence, kubelet: Kubelet) -> Survey:
    host = evidence.hosts[0]
    name = host.machine.name
    if host.machine.running:
        addresses = scan_addresses(host.probe(Probe.ADDRESSES) or "")
    else:
        addresses = addresses_in([*pasted(evidence, INTERFACE), *pasted(evidence, ADDRESS)])
    return Survey(
        name,
        evidence.get(Node, name) or None,
        evidence.derived(nodes_by_address),
        addresses,
        kubelet.setting(NODE_IP),
        (*evidence.derived(announced), *_floating(kubelet.files)),
        _api_server(kubelet),
    )


def announced(evidence: Evidence) -> tuple[tuple[IP, str], ...]:
    """The addresses of a dump's kube-vip pods. On a cluster they would cost every run requests."""
    found: dict[IP, str] = {}
    for pod in () if evidence.source.live else evidence.within(Pod, "kube-system"):
        if pod.name.startswith("kube-vip") and (raw := evidence.raw(pod.ref)):
            text = json.dumps(raw.get("spec"), sort_keys=True, default=str)
            found |= dict.fromkeys(parse_ips(_KUBE_VIP_ADDRESS.findall(text)), str(pod.ref))
    return tuple(found.items())


def _floating(files: Files) -> tuple[tuple[IP, str], ...]:
    found: list[tuple[IP, str]] = []
    for file in (*files.matching("/etc/keepalived/*.conf"), *files.matching("/etc/keepalived/conf.d/*.conf")):
        words = (
            line.split()[0]
            for block in _KEEPALIVED_BLOCK.findall(file.text)
            for line in block.splitlines()
            if line.strip()
        )
        found += [(ip, file.path) for ip in parse_ips(word.partition("/")[0] for word in words)]
    for file in files.matching("/etc/kubernetes/manifests/kube-vip*"):
        found += [(ip, file.path) for ip in parse_ips(_KUBE_VIP_ADDRESS.findall(file.text))]
    return tuple(found)


def _api_server(kubelet: Kubelet) -> IP | None:
    kubeconfig = kubeconfig_of(kubelet)
    try:
        server = urlsplit(str(current(kubeconfig, "cluster").get("server"))).hostname if kubeconfig else None
    except ValueError:
        return None
    return parse_ip(server or "")
