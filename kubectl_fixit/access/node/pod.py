"""A short-lived privileged pod that gives a root shell on a node whose kubelet is alive."""

import contextlib
import secrets
import threading
import time
from typing import TYPE_CHECKING

from kubectl_fixit.access.node.exec_stream import ExecChannel
from kubectl_fixit.access.node.shell import Session
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.model.errors import FixitError, HostError
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import RUN_ANNOTATION

if TYPE_CHECKING:
    from kubectl_fixit.access.api import Api

NAMESPACE = "kube-system"  # The one that Pod Security usually exempts.
LIFETIME_SECONDS = 3600  # The pod ends by itself if we are killed before we can delete it.
START_SECONDS = 120
SEEN_SECONDS = 30  # A live kubelet takes up a pod within a second or two.
_ENTER_HOST = ["nsenter", "-t", "1", "-m", "-u", "-i", "-n", "-p", "--", "/bin/sh"]
_HOPELESS = (
    "ErrImagePull",
    "ImagePullBackOff",
    "InvalidImageName",
    "CreateContainerError",
    "RunContainerError",
)


class NodePod:
    def __init__(self, api: "Api", node: str, image: str, closing: threading.Event) -> None:
        self._api = api
        self._node = node
        self._image = image
        self._closing = closing
        self._ref = Ref("Pod", f"kubectl-fixit-{secrets.token_hex(4)}", NAMESPACE)
        self._may_exist = False
        self._lock = threading.Lock()  # A delete must not overtake the create.

    def start(self) -> None:
        try:
            self._check_node()
            self._create()
            self._wait_until_running()
        except FixitError as error:
            self.delete()
            raise HostError(
                f"cannot reach {self._node} through a pod: {error.message}",
                error.hint or f"Use --ssh {self._node} instead.",
            ) from None

    def session(self) -> Session:
        return Session(ExecChannel(self._api.connection, self._ref, _ENTER_HOST))

    def delete(self) -> None:
        """At once: a dead kubelet would never confirm it. A live one stops the container all the same."""
        with self._lock, contextlib.suppress(FixitError):
            if self._may_exist:
                self._api.delete(self._ref, grace_seconds=0)
                self._may_exist = False

    def _check_node(self) -> None:
        node = self._api.get(Ref("Node", self._node))
        if node is None:
            raise HostError("there is no such Node", "See `kubectl get nodes`, or use --ssh.")
        conditions = value_at(node, "/status/conditions") or ()
        if any(each["type"] == "Ready" and each["status"] == "Unknown" for each in conditions):
            raise HostError("its kubelet has stopped reporting, so it would not start one")

    def _create(self) -> None:
        with self._lock:
            if self._closing.is_set():
                raise HostError("interrupted")
            self._may_exist = True  # Even if the reply is lost.
            self._api.create(self._manifest())

    def _wait_until_running(self) -> None:
        started = time.monotonic()
        while not self._closing.wait(0.25):
            pod = self._api.get(self._ref)
            if pod is None:
                raise HostError("the pod was deleted")
            status = pod.get("status", {})
            if status.get("phase") == "Running":
                return
            _raise_if_hopeless(status)
            waited = time.monotonic() - started
            if waited > SEEN_SECONDS and not status.get("startTime"):
                raise HostError(f"its kubelet did not take the pod up within {SEEN_SECONDS} s")
            if waited > START_SECONDS:
                raise HostError(f"the pod did not start within {START_SECONDS} s")
        raise HostError("interrupted")

    def _manifest(self) -> Json:
        container = {
            "name": "shell",
            "image": self._image,
            "imagePullPolicy": "IfNotPresent",
            "command": ["sleep", str(LIFETIME_SECONDS)],
            "securityContext": {"privileged": True, "runAsUser": 0},
        }
        return {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {
                "name": self._ref.name,
                "namespace": self._ref.namespace,
                "labels": {"app.kubernetes.io/managed-by": "kubectl-fixit"},
                "annotations": {RUN_ANNOTATION: self._ref.name},
            },
            # No priority class: on a full node that would evict something, and this may be a dry run.
            "spec": {
                "nodeName": self._node,
                "hostPID": True,
                "hostNetwork": True,  # The pod network may be what is broken.
                "restartPolicy": "Never",
                "activeDeadlineSeconds": LIFETIME_SECONDS,
                "terminationGracePeriodSeconds": 0,
                "automountServiceAccountToken": False,
                "tolerations": [{"operator": "Exists"}],
                "containers": [container],
            },
        }


def _raise_if_hopeless(status: Json) -> None:
    state = value_at(status, "/containerStatuses/0/state") or {}
    stopped = state.get("terminated") or state.get("waiting") or {}
    if "terminated" in state or stopped.get("reason") in _HOPELESS:
        raise HostError(
            f"{stopped.get('reason')}: {stopped.get('message', 'the container ended')}",
            "Name an image that the node can pull, with nsenter and sleep in it, with --node-image.",
        )
    if status.get("phase") in ("Failed", "Succeeded"):
        raise HostError(f"its kubelet refused the pod: {status.get('message') or status.get('reason')}")
