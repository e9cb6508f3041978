"""Where pods send their DNS queries, and what answers there."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.kubelet import cluster_dns
from kubectl_fixit.kube.networks import parse_ip
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.scheduling import wants_node
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod, PodSpec
from kubectl_fixit.model.records.workloads import DaemonSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.rules.network.dns_service_ip.ranges import SYSTEM, config_map_document, k3s_argument

KUBE_DNS = Ref("Service", "kube-dns", SYSTEM)

NO_ANSWER = Clue("dns-no-answer", r"(?:lookup \S{1,253} on|communications error to) (?P<ip>[\d.]+)[:#]53")

CACHE_ADDRESSES = ("169.254.20.10", "169.254.25.10")  # NodeLocal DNSCache's, upstream and in Kubespray.
_USUAL_NAMES = (
    KUBE_DNS,
    Ref("Service", "coredns", SYSTEM),
    Ref("Service", "rke2-coredns-rke2-coredns", SYSTEM),
    Ref("Service", "dns-default", "openshift-dns"),
)
_MOST_KUBELETS_ASKED = 20
_MOST_SILENT_KUBELETS = 2
_UNVERSIONED_CONFIG_FROM = (1, 25)


class Resolver(NamedTuple):
    """What one kubelet, or the configuration for all of them, hands to pods."""

    addresses: list[str]
    where: str
    node: str = ""

    def __str__(self) -> str:
        return f"{self.where} gives pods {', '.join(self.addresses)}"


def dns_service(evidence: Evidence) -> Service | None:
    named = {
        service.ref: service for service in evidence.all(Service) if service.addresses and serves_dns(service)
    }
    return next((named[ref] for ref in _USUAL_NAMES if ref in named), None)


def serves_dns(service: Service) -> bool:
    return service.ref in _USUAL_NAMES or any(port.port == 53 for port in service.spec.ports)


def holder_of(evidence: Evidence, address: str) -> Service | None:
    return next((service for service in evidence.all(Service) if address in service.addresses), None)


def is_answered(evidence: Evidence, resolver: Resolver) -> bool:
    return any(_answers(evidence, address, resolver.node) for address in resolver.addresses)


def _answers(evidence: Evidence, address: str, node: str) -> bool:
    if holder := holder_of(evidence, address):
        return serves_dns(holder)
    if address in CACHE_ADDRESSES:
        return not _cache_is_missing(evidence, address, node)
    parsed = parse_ip(address)
    if parsed is None or parsed.is_link_local or parsed.is_loopback or parsed.is_global:
        return True  # A cache on the node, the cloud's DNS or a public one: not ours to judge.
    on_a_node = any(address in node.internal_ips for node in evidence.all(Node))
    return (
        on_a_node
        or any(pod.status.pod_ip == address for pod in evidence.all(Pod))
        or caches_name(evidence, address)
    )


def _cache_is_missing(evidence: Evidence, address: str, node_name: str) -> bool:
    pods = evidence.all(Pod)
    served = {pod.spec.node_name for pod in pods if _is_cache(pod.name, pod.spec)}
    if served and (not node_name or node_name in served):
        return False
    daemons = [each for each in evidence.all(DaemonSet) if _is_cache(each.name, each.spec.template.spec)]
    if daemons and (node := evidence.get(Node, node_name)):
        return not any(wants_node(each.spec.template.spec, node) for each in daemons)
    if served or daemons:
        return False
    return any(pod.namespace == SYSTEM for pod in pods) or (pods.read and is_cache_proven(evidence, address))


def _is_cache(name: str, spec: PodSpec) -> bool:
    return spec.host_network and "dns" in name


def is_cache_proven(evidence: Evidence, address: str) -> bool:
    """A dump may have left the cache's pods out, so only a failed lookup proves that it is not there."""
    failed = any(match.groups["ip"] == address for match in evidence.logs.find(NO_ANSWER))
    return failed or evidence.all(Pod).complete


def caches_name(evidence: Evidence, address: str) -> bool:
    """Whether a NodeLocal DNSCache has this address on its command line."""
    for pod in evidence.within(Pod, SYSTEM):
        if "nodelocaldns" in pod.name.replace("-", ""):
            words = json.dumps(value_at(evidence.raw(pod.ref) or {}, "/spec/containers"))
            return address in words.replace(",", '"').split('"')
    return False


def configured(evidence: Evidence) -> Resolver | None:
    """What kubelets are given when they join or are upgraded."""
    version = evidence.source.version
    names = ["kubelet-config"]
    if version and version < _UNVERSIONED_CONFIG_FROM:  # Half way through an upgrade, it is the older one.
        names += [f"kubelet-config-1.{version.minor}", f"kubelet-config-1.{version.minor - 1}"]
    for name in names:
        if addresses := _listed(config_map_document(evidence, name, "kubelet").get("clusterDNS")):
            return Resolver(addresses, f"ConfigMap {SYSTEM}/{name}")
    flag = k3s_argument(evidence, "--cluster-dns")
    return Resolver(flag.split(","), "The server's --cluster-dns") if flag else None


def on_hosts(evidence: Evidence) -> Iterator[Resolver]:
    for host in evidence.hosts:
        if (setting := cluster_dns(evidence.on(host))) and setting.values:
            yield Resolver(list(setting.values), f"{setting.where} on {host.machine.name}", host.machine.name)


def running(evidence: Evidence) -> Iterator[Resolver]:
    """Asks kubelets themselves, a request each: only on suspicion, and only so many."""
    reached = {host.machine.name for host in evidence.hosts}
    names = sorted(node.name for node in evidence.all(Node) if node.ready and node.name not in reached)
    silent = 0
    for name in names[:_MOST_KUBELETS_ASKED]:
        config = evidence.kubelet_config(name)
        if addresses := _listed((config or {}).get("clusterDNS")):
            yield Resolver(addresses, f"The kubelet on {name}", name)
        silent += config is None
        if silent == _MOST_SILENT_KUBELETS:
            return


def dns_clients(evidence: Evidence) -> list[Pod]:
    """The pods whose resolv.conf holds the cluster's DNS address, as it was when they were created."""
    return [
        pod
        for pod in evidence.all(Pod)
        if pod.status.pod_ip
        and not pod.finished
        and pod.spec.dns_policy
        == ("ClusterFirstWithHostNet" if pod.spec.host_network else pod.spec.dns_policy)
        and pod.spec.dns_policy.startswith("ClusterFirst")
    ]


def _listed(value: object) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else []
