"""Nodes and applications, as their controllers and kubelets would have written them.

Each function takes `add(object, manager)`, which stores an object and returns it with its uid.
"""

import hashlib
import ipaddress
from dataclasses import dataclass, field
from typing import NamedTuple

from e2e.lab import objects, status
from e2e.lab.binaries import LATEST

REPLICAS = 10
APPS_PER_NAMESPACE = 30
PODS_PER_NODE = 30
CONTROLLER = "kube-controller-manager"
PERSON = "kubectl-create"
REVISION = "deployment.kubernetes.io/revision"

_WORDS = ("cart", "search", "billing", "profile", "catalog", "mailer", "ledger", "media", "quotes", "orders")
_TOKEN_MOUNT = {"name": "kube-api-access", "mountPath": "/var/run/secrets/kubernetes.io/serviceaccount"}
_TOKEN = {"name": "kube-api-access", "projected": {"sources": [{"serviceAccountToken": {"path": "token"}}]}}


class Size(NamedTuple):
    nodes: int
    namespaces: int
    apps: int

    @classmethod
    def of(cls, pods):
        return cls(pods // PODS_PER_NODE, pods // REPLICAS // APPS_PER_NAMESPACE, pods // REPLICAS)


@dataclass
class App:
    """A Deployment with two revisions, and its Service. The fields after `nodes` make it faulty."""

    number: int
    nodes: int
    replicas: int = REPLICAS
    main: dict = field(default_factory=dict)  # Changes to the first container.
    pod_spec: dict = field(default_factory=dict)
    service_spec: dict = field(default_factory=dict)
    main_status: dict | None = None  # Of a first container that is not ready.
    refusal: str = ""  # The scheduler's, if the pods fit no node.
    selected: bool = True  # Whether the Service reaches the pods.
    namespace: str = ""

    def __post_init__(self):
        self.name = f"{_WORDS[self.number % len(_WORDS)]}-{_digest(self.number, 6)}"
        self.namespace = self.namespace or f"team-{self.number // APPS_PER_NAMESPACE}"
        self.labels = {"app": self.name, "tier": "backend", "team": self.namespace}
        self.ready = 0 if self.main_status or self.refusal else self.replicas

    def manifest(self, api_version, kind, name=None, owner=None, **fields):
        fields = {"labels": self.labels, **fields}
        made = objects.manifest(api_version, kind, name or self.name, self.namespace, **fields)
        if owner:
            made["metadata"]["ownerReferences"] = [
                {"apiVersion": owner["apiVersion"], "controller": True, "blockOwnerDeletion": True}
                | _reference(owner)
            ]
        return made


def add_node(add, number):
    """Returns its name."""
    name = _node_name(number)
    labels = {
        "kubernetes.io/hostname": name,
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "amd64",
        "topology.kubernetes.io/zone": f"zone-{number % 3}",
        "pool": "general",
    }
    resources = {"pods": "110", "cpu": "16", "memory": "64Gi", "ephemeral-storage": "100Gi"}
    state = status.node_status(name, _node_ip(number), LATEST, resources)
    state["images"] = [
        {"names": [f"registry.example.com/{word}@sha256:{_digest(word, 64)}"], "sizeBytes": 80_000_000}
        for word in _WORDS
    ]
    spec = {"podCIDR": f"{_pod_ip(number, 0)}/24"}
    add(objects.manifest("v1", "Node", name, labels=labels, spec=spec, status=state), "kubelet")
    return name


def add_app(add, app):
    """Returns the pods."""
    deployment = add(_deployment(app), PERSON)
    add(_replica_set(app, deployment, 1), CONTROLLER)
    current = add(_replica_set(app, deployment, 2), CONTROLLER)
    pods = [_add_pod(add, app, current, replica) for replica in range(app.replicas)]
    service = add(_service(app), PERSON)
    backends = [pod for pod in pods if app.selected and "podIP" in pod["status"]]
    add(_endpoints(app, backends), CONTROLLER)
    add(_slice(app, service, backends), CONTROLLER)
    return pods


def ingress(app, service_name):
    backend = {"service": {"name": service_name, "port": {"number": 80}}}
    paths = [{"path": "/", "pathType": "Prefix", "backend": backend}]
    spec = {"rules": [{"host": f"{app.name}.example.com", "http": {"paths": paths}}]}
    served = {"loadBalancer": {"ingress": [{"ip": "203.0.113.7"}]}}
    return app.manifest("networking.k8s.io/v1", "Ingress", spec=spec, status=served)


def budget(app, least):
    counts = {"expectedPods": app.replicas, "currentHealthy": app.ready, "desiredHealthy": least}
    state = {"observedGeneration": 1, "disruptionsAllowed": app.ready - least, **counts}
    return objects.pdb(app.name, app.namespace, minAvailable=least) | {"status": state}


def _template(app, revision):
    main = {
        "name": "main",
        "image": f"registry.example.com/{app.name}:1.{revision}",
        "ports": [{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
        "env": [{"name": "LOG_LEVEL", "value": "info"}],
        "resources": {"requests": {"cpu": "100m", "memory": "256Mi"}, "limits": {"memory": "512Mi"}},
        "readinessProbe": {"httpGet": {"path": "/healthz", "port": "http"}},
    }
    sidecar = {
        "name": "proxy",
        "image": "registry.example.com/proxy:2.4",
        "resources": {"requests": {"cpu": "10m", "memory": "32Mi"}},
    }
    spec = {"containers": [objects.merged(main, app.main), sidecar], **app.pod_spec}
    return {"metadata": {"labels": app.labels}, "spec": spec}


def _counts(replicas, ready):
    return {"observedGeneration": 1, "replicas": replicas, "readyReplicas": ready, "availableReplicas": ready}


def _deployment(app):
    conditions = [
        _condition(
            "Available", app.ready > 0, reason=f"MinimumReplicas{'A' if app.ready else 'Una'}vailable"
        ),
        _condition("Progressing", True, reason="NewReplicaSetAvailable"),
    ]
    spec = {"replicas": app.replicas, "selector": {"matchLabels": app.labels}, "template": _template(app, 2)}
    state = _counts(app.replicas, app.ready) | {"updatedReplicas": app.replicas, "conditions": conditions}
    return app.manifest("apps/v1", "Deployment", annotations={REVISION: "2"}, spec=spec, status=state)


def _replica_set(app, deployment, revision):
    suffix = _digest((app.number, revision), 10)
    labels = app.labels | {"pod-template-hash": suffix}
    template = _template(app, revision) | {"metadata": {"labels": labels}}
    replicas = app.replicas if revision == 2 else 0
    return app.manifest(
        "apps/v1",
        "ReplicaSet",
        f"{app.name}-{suffix}",
        deployment,
        labels=labels,
        annotations={REVISION: str(revision)},
        spec={"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
        status=_counts(replicas, app.ready) if replicas else None,
    )


def _add_pod(add, app, replica_set, replica):
    slot, node = divmod(app.number * REPLICAS + replica, app.nodes)
    template = replica_set["spec"]["template"]
    spec = template["spec"] | {
        "containers": [each | {"volumeMounts": [_TOKEN_MOUNT]} for each in template["spec"]["containers"]],
        "volumes": [_TOKEN],
        "serviceAccountName": "default",
        "nodeName": None if app.refusal else _node_name(node),
    }
    name = f"{replica_set['metadata']['name']}-{_digest((app.number, replica), 7)}"
    pod = app.manifest("v1", "Pod", name, replica_set, labels=template["metadata"]["labels"], spec=spec)
    if app.refusal:
        refused = _condition("PodScheduled", False, reason="Unschedulable", message=app.refusal)
        pod["status"] = {"phase": "Pending", "conditions": [refused]}
    else:
        pod["status"] = _running(app, pod, _node_ip(node), _pod_ip(node, slot + 2))
    return add(pod, CONTROLLER)


def _running(app, pod, host_ip, pod_ip):
    unstarted = {"metadata": {"uid": pod["metadata"]["name"]}, "spec": pod["spec"], "status": {}}
    state = status.pod_status(unstarted, host_ip, pod_ip, ready=not app.main_status)
    if app.main_status:
        main, sidecar = state["containerStatuses"]
        state["containerStatuses"] = [main | app.main_status, sidecar | {"ready": True}]
    return state


def _service(app):
    spec = {
        "selector": {"app": app.name},
        "ports": [{"name": "http", "port": 80, "targetPort": "http", "protocol": "TCP"}],
        "clusterIP": str(ipaddress.ip_address("10.96.1.0") + app.number),
    }
    return app.manifest("v1", "Service", spec=spec | app.service_spec)


def _endpoints(app, pods):
    addresses = [{"ip": pod["status"]["podIP"], **_target(pod)} for pod in pods]
    subset = {"addresses" if app.ready else "notReadyAddresses": addresses, "ports": _ports()}
    return app.manifest("v1", "Endpoints", subsets=[subset] if pods else None)


def _slice(app, service, pods):
    conditions = {"ready": app.ready > 0, "serving": app.ready > 0, "terminating": False}
    return app.manifest(
        "discovery.k8s.io/v1",
        "EndpointSlice",
        f"{app.name}-{_digest(app.name, 5)}",
        service,
        labels=app.labels | {"kubernetes.io/service-name": app.name},
        addressType="IPv4",
        endpoints=[
            {"addresses": [pod["status"]["podIP"]], "conditions": conditions, **_target(pod)} for pod in pods
        ],
        ports=_ports(),
    )


def _ports():
    return [{"name": "http", "port": 8080, "protocol": "TCP"}]


def _target(pod):
    target = _reference(pod) | {"namespace": pod["metadata"]["namespace"]}
    return {"nodeName": pod["spec"]["nodeName"], "targetRef": target}


def _reference(item):
    return {"kind": item["kind"], "name": item["metadata"]["name"], "uid": item["metadata"]["uid"]}


def _condition(kind, holds, **details):
    return {"type": kind, "status": str(holds), "lastTransitionTime": status.now(), **details}


def _node_name(number):
    return f"node-{number:04}"


def _node_ip(number):
    return str(ipaddress.ip_address("10.0.0.10") + number)


def _pod_ip(node, host):
    return str(ipaddress.ip_address("10.128.0.0") + node * 256 + host)


def _digest(value, length):
    return hashlib.sha256(str(value).encode()).hexdigest()[:length]
