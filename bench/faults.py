"""Faults to plant among the healthy applications. Each returns the rule and the name that should be found."""

import itertools

from bench import apps
from bench.apps import PERSON, App, add_app
from e2e.lab import objects, status

PLANTED = 50
WAITING_TEMPLATES = 200
WAITING_PODS = 5000


def plant(add, count, size):
    """Spread faults over a healthy cluster. `KINDS` of them are one of each kind."""
    places = zip(itertools.cycle(_FAULTS), _places(size, count))
    return sorted(fault(add, place) for fault, place in places)


def waiting_apps(size):
    """Applications that fit no node, each for numbers or labels of its own."""
    for index, place in enumerate(_places(size, WAITING_TEMPLATES)):
        demands = (
            {"main": {"resources": {"requests": {"cpu": f"{16_000 + index}m"}}}},
            {"main": {"resources": {"requests": {"memory": f"{64 + index}Gi"}, "limits": None}}},
            {"pod_spec": {"nodeSelector": {"pool": f"batch-{index}"}}},
            {"pod_spec": {"affinity": _in_zone(f"region-{index}")}},
        )
        refusal = f"0/{size.nodes} nodes are available."
        yield App(**place, replicas=WAITING_PODS // WAITING_TEMPLATES, refusal=refusal, **demands[index % 4])


def add_waiting(add, app):
    for pod in add_app(add, app):
        about = {"kind": "Pod", **{key: pod["metadata"][key] for key in ("name", "namespace", "uid")}}
        said = {"type": "Warning", "reason": "FailedScheduling", "message": app.refusal}
        event = app.manifest("v1", "Event", f"{about['name']}.1", labels=None, involvedObject=about, **said)
        add(event | {"lastTimestamp": status.now()}, "kube-scheduler")


def _places(size, count):
    for index in range(count):
        yield {
            "number": size.apps + index,
            "nodes": size.nodes,
            "namespace": f"team-{index % size.namespaces}",
        }


def _in_zone(zone):
    wanted = {"key": "topology.kubernetes.io/zone", "operator": "In", "values": [zone]}
    required = {"nodeSelectorTerms": [{"matchExpressions": [wanted]}]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}


def _waiting(reason, message=""):
    return {"state": {"waiting": {"reason": reason, "message": message}}, "started": False}


def _backing_off(code, reason):
    ended = {"exitCode": code, "reason": reason, "startedAt": status.now(), "finishedAt": status.now()}
    return _waiting("CrashLoopBackOff") | {"restartCount": 6, "lastState": {"terminated": ended}}


def _faulty_app(rule, **changes):
    def fault(add, place):
        app = App(**place, **changes)
        add_app(add, app)
        return rule, app.name

    return fault


def _selector_typo(add, place):
    app = App(**place, selected=False)
    app.service_spec = {"selector": {"app": app.name[1:]}}
    add_app(add, app)
    return "service-selector", app.name


def _frozen_endpoints(add, place):
    def add_frozen(item, manager):
        if item["kind"] == "Endpoints":
            item["subsets"][0]["addresses"][0]["nodeName"] = "replaced-node"
        return add(item, manager)

    app = App(**place)
    add_app(add_frozen, app)
    return "stale-endpoints", app.name


def _lost_backend(add, place):
    app = App(**place)
    add_app(add, app)
    add(apps.ingress(app, f"{app.name}-svc"), PERSON)
    return "ingress-backend", app.name


def _tight_budget(add, place):
    app = App(**place)
    add_app(add, app)
    add(apps.budget(app, app.replicas), PERSON)
    return "pdb-blocks-drain", app.name


def _unknown_storage_class(add, place):
    app = App(**place)
    add(objects.pvc(app.name, app.namespace, storageClassName="fast"), PERSON)
    return "pvc-pending", app.name


def _over_quota(add, place):
    app = App(**place)
    message = f'pods "{app.name}-" is forbidden: exceeded quota: team, requested: pods=1, used: pods=300, '
    refused = {"type": "ReplicaFailure", "status": "True", "message": message + "limited: pods=300"}
    state = {"observedGeneration": 1, "conditions": [refused]}
    add(objects.deployment(app.name, app.namespace) | {"status": state}, PERSON)
    return "pods-not-created", app.name


def _silent_node(add, place):
    def add_silent(node, manager):
        for condition in node["status"]["conditions"]:
            condition.update(status="Unknown", reason="NodeStatusUnknown")
        add(node, manager)

    return "node-not-ready", apps.add_node(add_silent, place["number"])


_FAULTS = (
    _faulty_app("crash-loop", main_status=_backing_off(1, "Error")),
    _faulty_app("oom-killed", main_status=_backing_off(137, "OOMKilled")),
    _faulty_app("image-pull", main_status=_waiting("ErrImagePull", "manifest unknown")),
    _faulty_app(
        "missing-config",
        main={"envFrom": [{"configMapRef": {"name": "settings"}}]},
        main_status=_waiting("CreateContainerConfigError", 'configmap "settings" not found'),
    ),
    _faulty_app(
        "probe-port", main={"readinessProbe": {"httpGet": {"port": "htpp"}}}, main_status={"ready": False}
    ),
    _faulty_app(
        "pod-unschedulable", main={"resources": {"requests": {"cpu": "32"}}}, refusal="Insufficient cpu."
    ),
    _faulty_app(
        "service-port",
        service_spec={"ports": [{"name": "http", "port": 80, "targetPort": "web"}]},
        selected=False,
    ),
    _frozen_endpoints,
    _selector_typo,
    _lost_backend,
    _tight_budget,
    _unknown_storage_class,
    _over_quota,
    _silent_node,
)
KINDS = len(_FAULTS)
