"""Workloads, their revisions and their pods, in the states that kubelets and controllers report."""

import copy

from tests.support import ago, obj, owned_by

NAMESPACE = "shop"
IMAGE = "registry.example.com/web:2"
REVISION = "deployment.kubernetes.io/revision"


def pod_spec(container=None, **spec):
    return {"containers": [{"name": "main", "image": IMAGE, **(container or {})}], **spec}


def template(spec, name="web", **labels):
    return {"metadata": {"labels": {"app": name, **labels}}, "spec": copy.deepcopy(spec)}


def workload(spec, kind="Deployment", name="web", status=None, meta=None, **fields):
    fields = {
        "replicas": 1,
        "selector": {"matchLabels": {"app": name}},
        "template": template(spec, name),
    } | fields
    api_version = "batch/v1" if kind == "Job" else "apps/v1"
    return obj(api_version, kind, name, NAMESPACE, meta=meta, spec=fields, status=status or {})


def replica_set(deployment, number, spec=None, age=600):
    name, labels = deployment["metadata"]["name"], {"pod-template-hash": f"h{number}"}
    meta = owned_by(deployment) | {"labels": labels, "annotations": {REVISION: str(number)}}
    pods = template(spec or deployment["spec"]["template"]["spec"], name, **labels)
    return obj(
        "apps/v1", "ReplicaSet", f"{name}-h{number}", NAMESPACE, age=age, meta=meta, spec={"template": pods}
    )


def condition(type_, status, age=600, **fields):
    return {"type": type_, "status": str(status), "lastTransitionTime": ago(age), **fields}


def pod(owner, state=None, suffix="a", age=600, labels=None, node="worker-1"):
    """A pod of `owner`, which may also be a bare pod's spec. `state` is its one container's status."""
    state = state or running()
    source = owner["spec"]["template"] if "kind" in owner else template(owner)
    meta = {"labels": source["metadata"]["labels"] | (labels or {})}
    name = f"{owner['metadata']['name']}-{suffix}" if "kind" in owner else "web"
    started = state.get("restartCount") or "waiting" not in state["state"]
    status = {
        "phase": "Running" if started else "Pending",
        "conditions": [condition("Ready", state.get("ready", False), age)],
        "containerStatuses": [{"name": "main", **state}],
    }
    meta |= owned_by(owner) if "kind" in owner else {}
    spec = copy.deepcopy(source["spec"]) | {"nodeName": node}
    return obj("v1", "Pod", name, NAMESPACE, age=age, meta=meta, spec=spec, status=status)


def unscheduled(owner, message="0/1 nodes are available", age=600, reason="Unschedulable", **options):
    refused = condition("PodScheduled", False, age, reason=reason, message=message)
    return pod(owner, age=age, node="", **options) | {"status": {"phase": "Pending", "conditions": [refused]}}


def deployed(spec, state, **fields):
    """A Deployment with one revision and one pod."""
    deployment = workload(spec, **fields)
    revision = replica_set(deployment, 1)
    return [deployment, revision, pod(revision, state)]


def running(ready=True, since=600, restarts=0, last=None):
    state = {"running": {"startedAt": ago(since)}}
    return {"ready": ready, "restartCount": restarts, "state": state, "lastState": last or {}}


def ended(code=1, reason="Error", ran=2, finished=30, message=""):
    times = {"startedAt": ago(finished + ran), "finishedAt": ago(finished)}
    return {"terminated": {"exitCode": code, "reason": reason, "message": message, **times}}


def waiting(reason, message="", restarts=0, last=None):
    state = {"waiting": {"reason": reason, "message": message}}
    return {"restartCount": restarts, "state": state, "lastState": last or {}}


def backing_off(*how, **details):
    return waiting("CrashLoopBackOff", restarts=5, last=ended(*how, **details))


def event(about, reason, message="", age=20, type="Warning"):
    involved = {"kind": about["kind"], **{key: about["metadata"][key] for key in ("name", "uid")}}
    fields = {"involvedObject": involved, "type": type, "reason": reason, "message": message}
    name = f"{involved['name']}.{reason}.{age}"
    return obj(
        "v1", "Event", name, NAMESPACE, firstTimestamp=ago(age + 600), lastTimestamp=ago(age), **fields
    )


def node(name="worker-1", labels=None, cpu="4", memory="16Gi", pods=110, **spec):
    status = {
        "allocatable": {"cpu": cpu, "memory": memory, "pods": str(pods)},
        "conditions": [condition("Ready", True)],
    }
    return obj("v1", "Node", name, meta={"labels": labels or {}}, spec=spec, status=status)


def named(kind, name, api_version="v1", **fields):
    return obj(api_version, kind, name, NAMESPACE, **fields)


def strategies(finding):
    return [fix.strategy for fix in finding.fixes]


def written(fix):
    """What the fix's first patch writes, by the pointer's part after the pod spec."""
    return {each.path.removeprefix("/spec/template/spec"): each.after for each in fix.steps[0].changes}
