"""A kubelet's real configuration, what each release refuses, and how to change it."""

from kubectl_fixit.kube.kubelet.config import Setting
from kubectl_fixit.kube.kubelet.dns import cluster_dns, service_range

__all__ = ["Setting", "cluster_dns", "service_range"]
