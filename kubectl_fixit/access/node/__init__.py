"""Reaching a node's machine: as a folder, over ssh, or through a pod."""

from kubectl_fixit.access.node.base import WritableHost
from kubectl_fixit.access.node.hosts import Hosts, NodeRequest

__all__ = ["Hosts", "NodeRequest", "WritableHost"]
