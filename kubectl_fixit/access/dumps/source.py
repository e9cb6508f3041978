"""The objects and logs of all the dumps, as one source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import cast

from kubectl_fixit.access.dumps.clock import newest_time
from kubectl_fixit.access.dumps.documents import PodLog, marked_logs
from kubectl_fixit.access.dumps.objects import Found, Listed, Stored
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import UNKNOWN, Listing, Missing, R, Source
from kubectl_fixit.model.version import Version, parse_version

_LOG_LINES = 200
_SERVER_IMAGE = re.compile(r"(?:kube-apiserver|hyperkube)[\w-]*:v?(1\.\d+\.\d+)")
_KUBEADM_VERSION = re.compile(r"kubernetesVersion: \W?v?(\d+\.\d+\.\d+)")
_KUBEADM_CONFIG = Ref("ConfigMap", "kubeadm-config", "kube-system")
_NOT_A_LOG = ("Request log error:", "unable to retrieve container logs")


class Dump(Source):
    def __init__(self) -> None:
        self._kinds: dict[tuple[str, str], dict[Ref, Stored]] = {}  # By kind and `Ref.group`.
        self._logs: dict[Ref, list[PodLog]] = defaultdict(list)
        self._stated_version: Version | None = None

    def add(self, found: Found) -> None:
        """Of two copies of an object, the server's newer one is kept; of two manifests, the later."""
        if isinstance(found, Stored):
            objects = self._kinds.setdefault((found.ref.kind, found.ref.group), {})
            if found.revision >= objects.get(found.ref, found).revision:
                objects[found.ref] = found
        elif not isinstance(found, Listed):
            self._stated_version = found
        elif found.kind:
            self._kinds.setdefault((found.kind.__name__, ""), {})

    def add_log(self, log: PodLog) -> None:
        self._logs[Ref("Pod", log.pod, log.namespace)].append(log)

    @cached_property
    def version(self) -> Version | None:  # type: ignore[override]
        kubelets = (parse_version(node.status.node_info.kubelet_version) for node in self.list(Node))
        return (
            self._stated_version
            or max(self._server_image_versions(), default=None)
            or self._kubeadm_version()
            or max(filter(None, kubelets), default=None)
        )

    def now(self) -> datetime | None:
        return self._newest

    def fetch(self, ref: Ref) -> Json | Missing:
        stored = self._kinds.get((ref.kind, ref.group), {}).get(ref)
        return stored.whole() if stored else UNKNOWN

    def list_custom(self, resource: str, namespace: str) -> Sequence[Json] | None:
        plural, _, wanted_group = resource.partition(".")
        for (kind, group), objects in self._kinds.items():
            if group == wanted_group and plural in _plurals(kind.lower()):
                return [each.whole() for ref, each in objects.items() if namespace in ("", ref.namespace)]
        return None

    def pod_log(self, pod: Ref, container: str, previous: bool) -> str | None:
        """A dump seldom has the previous log. That of a container waiting to restart is the same text."""
        logs = [each for log in self._logs.get(pod, ()) for each in _by_container(log)]
        logs = [log for log in logs if log.container in ("", container) and previous >= log.previous]
        for log in sorted(logs, key=lambda log: not log.previous):
            text = log.read().decode(errors="replace")
            if text.strip() and not text.startswith(_NOT_A_LOG):
                return "".join(text.splitlines(keepends=True)[-_LOG_LINES:])
        return None

    def list(self, kind: type[R], namespace: str = "", labels: str = "", fields: str = "") -> Listing[R]:
        objects = self._kinds.get((kind.__name__, ""))
        if objects is None:
            return Listing(problem=f"the dump has no {kind.API.plural}")
        everywhere = not namespace or not kind.API.namespaced
        records = [each.record for ref, each in objects.items() if everywhere or ref.namespace == namespace]
        return Listing(cast("Sequence[R]", records), read=True)

    @cached_property
    def _newest(self) -> datetime | None:
        return newest_time(each.json for objects in self._kinds.values() for each in objects.values())

    def _server_image_versions(self) -> Iterator[Version]:
        for pod in self.list(Pod, "kube-system"):
            for container in pod.spec.containers if "apiserver" in pod.name else ():
                if (tag := _SERVER_IMAGE.search(container.image)) and (version := parse_version(tag[1])):
                    yield version

    def _kubeadm_version(self) -> Version | None:
        config = self.fetch(_KUBEADM_CONFIG)
        found = _KUBEADM_VERSION.search(str(config.get("data"))) if config else None
        return parse_version(found[1]) if found else None


def _plurals(kind: str) -> tuple[str, ...]:
    return kind, f"{kind}s", f"{kind}es", f"{kind[:-1]}ies"


def _by_container(log: PodLog) -> Sequence[PodLog]:
    """A pod's logs.txt holds all its containers' logs, between the same markers as in the stream."""
    return [log] if log.container else marked_logs(log.read()) or [log]
