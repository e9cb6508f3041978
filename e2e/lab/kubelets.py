"""Stand-ins for kubelets: Node objects whose pods become Ready without running anything.

Pods on other nodes are left alone. The label or annotation STATE asks for another outcome:
"unready" (so does that word in an image's name), "succeeded", or "untouched", which leaves the pod's
status and its deletion to the test.
"""

import itertools
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from urllib3.exceptions import HTTPError

from e2e.lab import objects, status
from e2e.lab.api import ApiError

STATE = "lab.example.com/state"
LEASES = "kube-node-lease"


class Node(NamedTuple):
    number: int
    ip: str
    pod_ips: Iterator[str]


class StandInKubelets:
    def __init__(self, api, version):
        self._api, self._version = api, version
        self._nodes = {}
        self._paused = False
        self._stopped = threading.Event()
        self._threads = []

    def add_node(self, name, pods=110, cpu="4", memory="16Gi", labels=None, taints=None, ip=None):
        """Create a Ready node. Its default address is one that the lab has no route to."""
        taken = {node.number for node in self._nodes.values()}
        number = next(number for number in range(10, 255) if number not in taken)
        ip = ip or f"198.51.100.{number}"
        labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", **(labels or {})}
        resources = {"pods": str(pods), "cpu": str(cpu), "memory": memory, "ephemeral-storage": "100Gi"}
        spec = {"podCIDR": f"10.244.{number}.0/24", "taints": taints}
        state = status.node_status(name, ip, self._version, resources)
        node = self._api.create(objects.manifest("v1", "Node", name, labels=labels, spec=spec, status=state))
        pod_ips = itertools.cycle(f"10.244.{number}.{host}" for host in range(2, 255))
        self._nodes[name] = Node(number, ip, pod_ips)
        self._start()
        self._catch_up(fieldSelector=f"spec.nodeName={name}")
        return node

    def remove_node(self, name):
        self.abandon(name)
        self._api.unless_gone(self._api.delete, "Node", name)

    def abandon(self, name):
        """Stop acting for a node, as if its kubelet had died."""
        self._nodes.pop(name, None)

    @contextmanager
    def paused(self):
        """Leave all pods alone for the length of a `with` block."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
            self._catch_up()

    def stop(self):
        self._stopped.set()

    def _start(self):
        if not self._threads:
            for task, pause in ((self._follow_pods, 0.2), (self._renew_leases, 10)):
                self._threads.append(threading.Thread(target=self._repeat, args=(task, pause), daemon=True))
                self._threads[-1].start()

    def _repeat(self, task, pause):
        while not self._stopped.is_set():
            # The server may be restarting, or a fault under test may be blocking writes.
            with suppress(ApiError, HTTPError, ValueError):
                task()
            self._stopped.wait(pause)

    def _follow_pods(self):
        for event, pod in self._api.watch("Pod"):
            if event in ("ADDED", "MODIFIED"):
                self._tend(pod)

    def _catch_up(self, **query):
        for pod in self._api.list("Pod", **query):
            self._tend(pod)

    def _renew_leases(self):
        if not self._api.exists("Namespace", LEASES):
            return
        for name in list(self._nodes):
            renewed = status.now("%Y-%m-%dT%H:%M:%S.%fZ")
            spec = {"holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": renewed}
            if not self._api.unless_gone(self._api.patch, "Lease", name, LEASES, {"spec": spec}):
                self._api.create(objects.manifest("coordination.k8s.io/v1", "Lease", name, LEASES, spec=spec))

    def _tend(self, pod):
        node, wanted = self._nodes.get(pod["spec"].get("nodeName")), _wanted_state(pod)
        if self._paused or not node or wanted == "untouched":
            return
        try:
            if "deletionTimestamp" in pod["metadata"]:
                self._finish_deletion(pod["metadata"])
            elif _reported_state(pod) not in (wanted, "finished"):
                self._report(pod, node, wanted)
        except ApiError as error:
            if error.status not in (404, 409):  # gone or changed: another event follows
                raise

    def _finish_deletion(self, metadata):
        if metadata.get("deletionGracePeriodSeconds"):
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}}
            self._api.delete("Pod", metadata["name"], metadata["namespace"], **options)

    def _report(self, pod, node, wanted):
        ip = node.ip if pod["spec"].get("hostNetwork") else pod["status"].get("podIP") or next(node.pod_ips)
        report = status.pod_status(pod, node.ip, ip, ready=wanted == "ready", finished=wanted == "succeeded")
        body = {**pod, "apiVersion": "v1", "kind": "Pod", "status": {**pod["status"], **report}}
        self._api.replace(body, "status")


def _wanted_state(pod):
    marks = {**pod["metadata"].get("labels", {}), **pod["metadata"].get("annotations", {})}
    bad_image = any("unready" in container["image"] for container in pod["spec"]["containers"])
    return marks.get(STATE, "unready" if bad_image else "ready")


def _reported_state(pod):
    phase = pod["status"].get("phase")
    if phase == "Running":
        return "ready" if status.is_ready(pod) else "unready"
    return "finished" if phase in ("Succeeded", "Failed") else "pending"
