"""OpenShift 3, which makes the kubelet's flags from node-config.yaml."""

from collections.abc import Iterator
from functools import cached_property

from kubectl_fixit.kube.edits.documents import Document, parse
from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.kubelet.flags import Flag
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.kube.kubelet.layouts.entries import entry_flags
from kubectl_fixit.model.errors import HostError

_KEYS = {"node-ip": "nodeIP", "cluster-dns": "dnsIP"}


class OpenShift3(Layout):
    UNITS = ("atomic-openshift-node", "origin-node")
    MARK = "/etc/origin/node/node-config.yaml"
    LAST_RELEASE = 11

    def flags(self) -> Iterator[Flag]:
        for name, key in _KEYS.items():
            yield from entry_flags(self._document, key, name=name)
        arguments = self._document.get("kubeletArguments")
        for name in arguments if isinstance(arguments, dict) else ():
            yield from entry_flags(self._document, "kubeletArguments", str(name))

    def additions(self, name: str, value: str) -> Iterator[File]:
        if name in _KEYS:
            yield self._document.with_value(_KEYS[name], value)

    def regenerated(self, path: str) -> str:
        return (
            f"OpenShift's sync pod can overwrite {path} from the node group's ConfigMap in openshift-node. "
            "That ConfigMap serves the whole group: never put one node's address in it."
        )

    @cached_property
    def _document(self) -> Document:
        if not (file := self.files.read(self.MARK)):
            raise HostError(f"{self.MARK} is missing")
        return parse(file)
