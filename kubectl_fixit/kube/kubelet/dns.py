"""The DNS address that a machine's kubelet hands to pods, and the Service range that it knows of."""

import re

from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.kubelet.config import CLUSTER_DNS, Setting, find_kubelet
from kubectl_fixit.kube.kubelet.layouts.rancher import K3s
from kubectl_fixit.kube.networks import nth
from kubectl_fixit.model.evidence import Evidence

_RANCHER_RANGE = "10.43.0.0/16"
_API_SERVER_FILES = (
    "/etc/kubernetes/manifests/kube-apiserver.yaml",
    "/etc/kubernetes/manifests/kube-apiserver.manifest",
    "/var/snap/microk8s/current/args/kube-apiserver",
)
_RANGE_FLAG = re.compile(r"^[^#\n]*--service-cluster-ip-range[= ][\"']?([0-9a-fA-F.:/,]+)", re.MULTILINE)


def cluster_dns(evidence: Evidence) -> Setting | None:
    """None if it is not set on this machine, as on a k3s agent, which asks its server."""
    kubelet = find_kubelet(evidence)
    if not kubelet:
        return None
    if setting := kubelet.setting(CLUSTER_DNS):
        return None if setting.value == "0.0.0.0" else setting  # OpenShift 3's way to say "this node".
    if not isinstance(kubelet.layout, K3s) or not kubelet.layout.is_server:
        return None
    if flags := kubelet.layout.option("cluster-dns"):
        return Setting([item for flag in flags for item in flag.items], flags[-1].where)
    tenth = nth((service_range(evidence) or "").split(",")[0], 10)
    return Setting([tenth], f"the default of {kubelet.unit}") if tenth else None


def service_range(evidence: Evidence) -> str | None:
    """What the API server on this machine is told: one range, or two with a comma between."""
    kubelet = find_kubelet(evidence)
    if kubelet and isinstance(kubelet.layout, K3s):
        ranges = [item for flag in kubelet.layout.option("service-cidr") for item in flag.items]
        return ",".join(ranges) or (_RANCHER_RANGE if kubelet.layout.is_server else None)
    files = kubelet.files if kubelet else Files(evidence.hosts[0])
    found = [each for path in _API_SERVER_FILES for each in _RANGE_FLAG.findall(files.text(path))]
    return found[-1] if found else None
