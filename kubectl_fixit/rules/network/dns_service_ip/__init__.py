"""The DNS Service is not at the address that the rest of the cluster expects."""

from collections.abc import Iterator
from dataclasses import replace

from kubectl_fixit.kube.services import BACKEND_KINDS
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records.cluster import ConfigMap, Event, Node
from kubectl_fixit.model.records.network import Service, ServiceCIDR
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, Job, ReplicaSet
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.rules.network.dns_service_ip.findings import Dns
from kubectl_fixit.rules.network.dns_service_ip.pasted import (
    IMMUTABLE,
    NO_REPLY,
    OUT_OF_RANGE,
    RESOLV_CONF,
    TAKEN,
    from_log,
)
from kubectl_fixit.rules.network.dns_service_ip.ranges import SYSTEM, read_ranges
from kubectl_fixit.rules.network.dns_service_ip.resolvers import NO_ANSWER, dns_service
from kubectl_fixit.rules.network.dns_service_ip.strays import stray_services, with_strays


def check(evidence: Evidence) -> Iterator[Finding]:
    if evidence.source.live and not evidence.all(Service).covers(SYSTEM):
        return
    ranges, service = read_ranges(evidence), dns_service(evidence)
    strays = stray_services(evidence, ranges, service)
    for finding in Dns(evidence, ranges, service).findings():
        if strays and finding.object.kind == "Service":
            finding, strays = with_strays(finding, strays), None
        yield finding
    if strays:
        hosts = {Ref("Node", host.machine.name) for host in evidence.hosts}  # Every node's pods dial these.
        yield replace(strays, related={*strays.related, *hosts})


RULE = Rule(
    name="dns-service-ip",
    title="The DNS Service is not where pods or kubeadm expect it",
    cause="""A Service's clusterIP cannot be edited. When the Service range changes, or `kubeadm init`
    runs on an etcd that still holds an earlier cluster, kube-dns stays at its old address while kubelets
    and kubeadm move on. Another Service can also take the DNS address, or a kubelet can be given the
    wrong one.""",
    evidence="""The Service's address is compared with what kubelets hand to pods, with the range that
    the server enforces, and with kubeadm's range. Pods sent where nothing answers is critical; DNS that
    works but will fail the next kubeadm run is a warning. `default/kubernetes` and other Services
    outside the range are reported too.

    Kubelets are asked only once something disagrees, and at most 20 of them. So one wrong kubelet in a
    cluster whose configuration is right shows only with `--ssh`, `--node` or `--node-root`.""",
    healthy="NodeLocal DNSCache, Cloud DNS, Kubespray, k3s, RKE2, OpenShift and dual stack.",
    strategies={
        "recreate": """Disruptive; irreversible where the old address cannot be allocated again. A
        stand-in first proves that the new address can be had. The Service is then created again with all
        else kept. The old address stays served if it can be and pods use it, and a ServiceCIDR is added
        if the server needs one. Refused if it would take working DNS from a kubelet.""",
        "kubelet": (
            "Disruptive. Corrects one node's `clusterDNS` and restarts its kubelet. Needs node access."
        ),
    },
    check=check,
    hints=from_log,
    reads=(Service,),
    consults=(
        Pod,
        Node,
        ConfigMap,
        Event,
        ServiceCIDR,
        DaemonSet,
        Deployment,
        ReplicaSet,
        Job,
        *BACKEND_KINDS,
    ),
    clues=(IMMUTABLE, TAKEN, OUT_OF_RANGE, RESOLV_CONF, NO_REPLY, NO_ANSWER),
    reads_also=(Grant("", "nodes/proxy", "get"),),
    writes=(
        Grant("", "services", "create delete"),
        Grant("networking.k8s.io", "servicecidrs", "create delete"),
    ),
)
