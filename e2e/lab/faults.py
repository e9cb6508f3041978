"""Brings faults about on real servers. Each function returns once its fault is really there."""

import ipaddress
from contextlib import contextmanager
from typing import NamedTuple

import yaml

from e2e.lab import eventually, objects
from e2e.lab.api import ApiError
from e2e.lab.observe import endpoints, unschedulable_pods, wait_for_ready_pods

EXPORTER = "node-exporter"
SYSTEM = "kube-system"
DNS_PORTS = [
    {"name": "dns", "port": 53, "protocol": "UDP"},
    {"name": "dns-tcp", "port": 53, "protocol": "TCP"},
    {"name": "metrics", "port": 9153, "protocol": "TCP"},
]


class FrozenEndpoints(NamedTuple):
    service: str
    stale: dict[str, str]  # what `observe.endpoints` gives now
    wanted: dict[str, str]  # and what it gives once they are healed
    refusal: str  # the server's words


class MovedDns(NamedTuple):
    service: dict  # kube-dns as it was created
    old_ip: str
    new_ip: str


class FullNode(NamedTuple):
    node: str
    spare_node: str
    daemonset: str
    pending_pod: str
    movable_pods: list[str]
    bare_pod: str
    guarded_pod: str


def frozen_endpoints(cluster, namespace):
    """Two nodes change name and keep their address. Needs a server before 1.13 with no other nodes."""
    stale = {"198.51.100.201": "old-name-1", "198.51.100.202": "old-name-2"}
    wanted = {ip: name.replace("old", "new") for ip, name in stale.items()}
    for ip, name in stale.items():
        cluster.add_node(name, ip=ip)
    ports = [{"name": "scrape", "port": 9100}]
    scrape = {"prometheus.io/scrape": "true"}
    cluster.api.create(_exporter(namespace))
    cluster.api.create(
        objects.service(EXPORTER, namespace, {"app": EXPORTER}, scrape, clusterIP="None", ports=ports)
    )
    eventually(lambda: endpoints(cluster, EXPORTER, namespace) == stale, what="the first endpoints")

    # New pods first: an address that leaves the Endpoints for a moment may come back under any name.
    for ip, name in wanted.items():
        cluster.add_node(name, ip=ip)
    for pod in wait_for_ready_pods(cluster, namespace, f"app={EXPORTER}", 4):
        if (node := pod["spec"]["nodeName"]) in stale.values():
            cluster.remove_node(node)
    eventually(lambda: _drop_pods_on(cluster, namespace, stale.values()), what="the old pods to go")
    refusal = _refusal_to_rename(cluster, namespace, wanted)
    assert "Cannot change NodeName" in refusal, refusal
    assert endpoints(cluster, EXPORTER, namespace) == stale
    return FrozenEndpoints(EXPORTER, stale, wanted, refusal)


def install_dns(cluster):
    """Healthy cluster DNS, as kubeadm sets it up. Adds a node if there is none. Returns the Service."""
    if not cluster.api.list("Node"):
        cluster.add_node("control-plane-1")
    selector = {"k8s-app": "kube-dns"}
    ports = [{"name": p["name"], "containerPort": p["port"], "protocol": p["protocol"]} for p in DNS_PORTS]
    container = {"name": "coredns", "image": "registry.example.com/coredns:1.8.4", "ports": ports}
    cluster.api.create(
        objects.deployment("coredns", SYSTEM, 2, labels=selector, container=container, dnsPolicy="Default")
    )
    labels = {**selector, "kubernetes.io/cluster-service": "true", "kubernetes.io/name": "CoreDNS"}
    annotations = {"prometheus.io/port": "9153", "prometheus.io/scrape": "true"}
    spec = {"selector": selector, "ports": DNS_PORTS, "clusterIP": dns_address(cluster.service_range)}
    service = cluster.api.create(objects.service("kube-dns", SYSTEM, labels, annotations, **spec))
    for config in _kubeadm_configs(cluster):
        cluster.api.create(config)
    eventually(lambda: len(endpoints(cluster, "kube-dns", SYSTEM)) == 2, what="DNS endpoints")
    return service


def dns_left_behind(cluster, new_range="10.10.0.0/16"):
    """`kubeadm init` ran again on the old etcd with another Service range, and failed at kube-dns."""
    service = install_dns(cluster)
    cluster.restart_apiserver(new_range)
    configure_kubeadm(cluster)
    fault = MovedDns(service, service["spec"]["clusterIP"], dns_address(new_range))
    move = {"spec": {"clusterIP": fault.new_ip}}
    refusal = _refusal(cluster.api.patch, "Service", "kube-dns", SYSTEM, move)
    assert "immutable" in refusal or "may not change" in refusal, refusal
    return fault


def configure_kubeadm(cluster):
    """Bring kubeadm's and the kubelets' ConfigMaps up to the cluster's `service_range`."""
    for config in _kubeadm_configs(cluster):
        cluster.api.replace(config)


def full_node(cluster, namespace, node="worker-1", spare_node="worker-2"):
    """A DaemonSet's pod is Pending, because its node runs as many pods as it may."""
    api = cluster.api
    with _cordoned(cluster, [other["metadata"]["name"] for other in api.list("Node")]):
        cluster.add_node(node)
        api.create(objects.deployment("web", namespace, 2))
        api.create(objects.pod("bare", namespace))
        api.create(objects.deployment("guarded", namespace))
        api.create(objects.pdb("guarded", namespace))
        movable = _names(wait_for_ready_pods(cluster, namespace, "app=web", 2))
        [bare] = _names(wait_for_ready_pods(cluster, namespace, "app=bare", 1))
        [guarded] = _names(wait_for_ready_pods(cluster, namespace, "app=guarded", 1))
    limit = {"pods": str(len(api.list("Pod", fieldSelector=f"spec.nodeName={node}")))}
    api.patch("Node", node, None, {"status": {"capacity": limit, "allocatable": limit}}, "status")
    cluster.add_node(spare_node)
    eventually(lambda: api.get("PodDisruptionBudget", "guarded", namespace)["status"]["currentHealthy"])
    api.create(_exporter(namespace))
    [pending] = _names(eventually(lambda: unschedulable_pods(cluster, namespace, f"app={EXPORTER}")))
    eventually(lambda: api.get("DaemonSet", EXPORTER, namespace)["status"]["numberReady"])
    return FullNode(node, spare_node, EXPORTER, pending, movable, bare, guarded)


def _exporter(namespace):
    ports = [{"name": "scrape", "containerPort": 9100, "hostPort": 9100}]
    return objects.daemonset(EXPORTER, namespace, hostNetwork=True, container={"ports": ports})


def _names(items):
    return [item["metadata"]["name"] for item in items]


def _drop_pods_on(cluster, namespace, nodes):
    """Do now what the garbage collector does later. True once no pod is left on these nodes."""
    left = [pod for pod in cluster.api.list("Pod", namespace) if pod["spec"].get("nodeName") in nodes]
    for name in _names(left):
        cluster.api.delete("Pod", name, namespace, gracePeriodSeconds=0)
    return not left


def _refusal(write, *arguments):
    try:
        write(*arguments)
    except ApiError as error:
        return error.message
    raise AssertionError("the server accepted the write that this fault should block")


def _refusal_to_rename(cluster, namespace, nodes):
    """Try the update that the endpoints controller keeps trying."""
    current = cluster.api.get("Endpoints", EXPORTER, namespace)
    del current["metadata"]["resourceVersion"]
    for address in current["subsets"][0]["addresses"]:
        address["nodeName"] = nodes[address["ip"]]
    return _refusal(cluster.api.replace, current)


def dns_address(service_range):
    return str(ipaddress.ip_network(service_range.split(",")[0])[10])


def _kubeadm_configs(cluster):
    kubeadm = {
        "apiVersion": f"kubeadm.k8s.io/{'v1beta4' if cluster.minor >= 31 else 'v1beta2'}",
        "kind": "ClusterConfiguration",
        "kubernetesVersion": f"v{cluster.version}",
        "networking": {
            "dnsDomain": "cluster.local",
            "podSubnet": "10.244.0.0/16",
            "serviceSubnet": cluster.service_range,
        },
    }
    kubelet = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "clusterDNS": [dns_address(cluster.service_range)],
        "clusterDomain": "cluster.local",
    }
    kubelet_name = "kubelet-config" if cluster.minor >= 24 else f"kubelet-config-1.{cluster.minor}"
    return [
        objects.configmap("kubeadm-config", SYSTEM, {"ClusterConfiguration": yaml.safe_dump(kubeadm)}),
        objects.configmap(kubelet_name, SYSTEM, {"kubelet": yaml.safe_dump(kubelet)}),
    ]


@contextmanager
def _cordoned(cluster, nodes):
    for name in nodes:
        cluster.api.patch("Node", name, body={"spec": {"unschedulable": True}})
    yield
    for name in nodes:
        cluster.api.patch("Node", name, body={"spec": {"unschedulable": None}})
