"""The Service range, as the server enforces it and as the cluster's configuration intends it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

import yaml

from kubectl_fixit.kube.kubelet import service_range
from kubectl_fixit.kube.networks import is_within, nth, parse_ip, ranges_in
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import Event, Node
from kubectl_fixit.model.records.network import Service, ServiceCIDR
from kubectl_fixit.model.ref import Json, Ref

SYSTEM = "kube-system"
API_SERVICE = Ref("Service", "kubernetes", "default")

_RECENT = timedelta(minutes=10)  # The server repeats an out-of-range event every three minutes.
_FLAG = re.compile(r"--service-cluster-ip-range[= ]([\w.:/,]+)")
_EVENT_RANGE = re.compile(r"(?:within the service CIDR|flag configurations) \[?([\w.:/ ]+/\d+)")


@dataclass(frozen=True)
class Ranges:
    objects: list[str]  # From ServiceCIDRs, which do not follow the flag.
    flag: list[str]  # From the API server's command line.
    kubeadm: list[str]
    kubeadm_config: Json
    api_address: str

    @property
    def enforced(self) -> list[str]:
        """Empty if unknown. Failing all else, kubeadm's counts if the API's own Service is first in it."""
        borne_out = self.kubeadm and self.api_address == nth(self.kubeadm[0], 1)
        return self.objects or self.flag or (self.kubeadm if borne_out else [])

    @property
    def meant(self) -> list[str]:
        return self.kubeadm or self.flag

    def is_stray(self, address: str) -> bool:
        """Outside what the server hands out, or what it is configured to hand out."""
        if self.objects and len(self.objects) > len(self.flag):  # Ranges were added on purpose.
            return not is_within(address, self.objects)
        known = [each for each in self.flag or self.objects if (":" in each) == (":" in address)]
        return bool(known) and not is_within(address, known)

    def could_hold(self, address: str) -> bool:
        parsed = parse_ip(address)
        return parsed is not None and not parsed.is_link_local and not self.is_stray(address)

    def describe(self) -> Iterator[str]:
        for source, ranges in (
            ("ServiceCIDR objects cover", self.objects),
            ("The API server is configured with", self.flag),
            ("kubeadm's serviceSubnet is", self.kubeadm),
        ):
            if ranges:
                yield f"{source} {', '.join(ranges)}"


def read_ranges(evidence: Evidence) -> Ranges:
    kubeadm = config_map_document(evidence, "kubeadm-config", "ClusterConfiguration")
    api = evidence.get(Service, API_SERVICE.name, API_SERVICE.namespace)
    return Ranges(
        objects=[cidr for each in evidence.all(ServiceCIDR) if not each.deleting for cidr in each.spec.cidrs],
        flag=next((ranges for text in _flag_values(evidence) if (ranges := ranges_in(text))), []),
        kubeadm=ranges_in(str(value_at(kubeadm, "/networking/serviceSubnet") or "")),
        kubeadm_config=kubeadm,
        api_address=api.spec.cluster_ip if api else "",
    )


def config_map_document(evidence: Evidence, name: str, key: str) -> Json:
    raw = evidence.raw(Ref("ConfigMap", name, SYSTEM))
    try:
        document = yaml.safe_load(value_at(raw, f"/data/{key}") or "") if raw else None
    except (yaml.YAMLError, AttributeError, ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def k3s_argument(evidence: Evidence, flag: str) -> str:
    """A k3s or RKE2 server notes its arguments on its Node."""
    for node in evidence.all(Node):
        annotations = node.metadata.annotations
        noted = annotations.get("k3s.io/node-args") or annotations.get("rke2.io/node-args")
        if noted and (found := re.search(rf'"{flag}(?:",\s*"|=)([^"]+)"', noted)):
            return found[1]
    return ""


def _flag_values(evidence: Evidence) -> Iterator[str]:
    """Strongest first, and each read only if the ones before it gave nothing."""
    for pod in labelled(evidence, SYSTEM, {"component": "kube-apiserver"})[:1]:
        containers = value_at(evidence.raw(pod.ref) or {}, "/spec/containers")
        yield from _FLAG.findall(json.dumps(containers).replace('", "', " "))
    yield k3s_argument(evidence, "--service-cidr")
    for host in evidence.hosts:
        yield service_range(evidence.on(host)) or ""
    events = [*evidence.within(Event, SYSTEM), *evidence.within(Event, "default")]
    for event in sorted(events, key=lambda each: each.last_seen or evidence.now, reverse=True):
        is_recent = evidence.now - (event.last_seen or evidence.now) < _RECENT
        if event.reason == "KubernetesDefaultServiceCIDRInconsistent" or (
            event.reason == "ClusterIPOutOfRange" and is_recent
        ):
            yield from (found.replace(" ", ",") for found in _EVENT_RANGE.findall(event.message))
