"""What a kubelet reports about its node and its pods."""

import hashlib
from datetime import datetime, timezone

PRESSURES = {
    "MemoryPressure": "KubeletHasSufficientMemory",
    "DiskPressure": "KubeletHasNoDiskPressure",
    "PIDPressure": "KubeletHasSufficientPID",
}


def now(form="%Y-%m-%dT%H:%M:%SZ"):
    return datetime.now(timezone.utc).strftime(form)


def is_ready(item):
    """Whether a pod or node is Ready."""
    conditions = item.get("status", {}).get("conditions") or []
    return any(c["type"] == "Ready" and c["status"] == "True" for c in conditions)


def node_status(name, ip, version, resources):
    conditions = [_condition(kind, False, reason) for kind, reason in PRESSURES.items()]
    conditions.append(_condition("Ready", True, "KubeletReady"))
    return {
        "capacity": resources,
        "allocatable": resources,
        "conditions": [{**condition, "lastHeartbeatTime": now()} for condition in conditions],
        "addresses": [{"type": "InternalIP", "address": ip}, {"type": "Hostname", "address": name}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
        "nodeInfo": {
            "machineID": _digest(name)[:32],
            "kubeletVersion": f"v{version}",
            "containerRuntimeVersion": "containerd://1.7.0",
            "operatingSystem": "linux",
            "architecture": "amd64",
        },
    }


def pod_status(pod, host_ip, pod_ip, ready, finished=False):
    """The status of a pod whose containers run, or have all ended well."""
    spec, started = pod["spec"], pod["status"].get("startTime") or now()
    running = {"running": {"startedAt": started}}
    ended = {"terminated": {"exitCode": 0, "reason": "Completed", "startedAt": started, "finishedAt": now()}}
    state = ended if finished else running
    reason = None if ready else "PodCompleted" if finished else "ContainersNotReady"
    ours = [_condition(kind, True) for kind in ("Initialized", "PodScheduled")]
    ours += [_condition(kind, ready, reason) for kind in ("ContainersReady", "Ready")]
    conditions = {condition["type"]: condition for condition in pod["status"].get("conditions") or []}
    for condition in ours:
        if conditions.get(condition["type"], {}).get("status") != condition["status"]:
            conditions[condition["type"]] = condition
    return {
        "phase": "Succeeded" if finished else "Running",
        "conditions": list(conditions.values()),
        "hostIP": host_ip,
        "podIP": pod_ip,
        "startTime": started,
        "containerStatuses": [_container(pod, c, state, ready) for c in spec["containers"]],
        "initContainerStatuses": [
            _container(pod, c, state if c.get("restartPolicy") == "Always" else ended, True)
            for c in spec.get("initContainers", [])
        ],
    }


def _container(pod, container, state, ready):
    return {
        "name": container["name"],
        "image": container["image"],
        "imageID": f"sha256:{_digest(container['image'])}",
        "containerID": f"containerd://{_digest(pod['metadata']['uid'] + container['name'])}",
        "state": state,
        "ready": ready,
        "started": "running" in state,
        "restartCount": 0,
    }


def _condition(kind, holds, reason=None):
    condition = {"type": kind, "status": str(holds), "lastTransitionTime": now()}
    return {**condition, "reason": reason} if reason else condition


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()
