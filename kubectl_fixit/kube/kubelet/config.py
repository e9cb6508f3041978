"""What a kubelet would start with: its flags, over its drop-in folder, over its config file."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from kubectl_fixit.kube.edits.documents import Document, parse
from kubectl_fixit.kube.edits.files import File, Files
from kubectl_fixit.kube.kubelet.flags import Flag
from kubectl_fixit.kube.kubelet.layouts import find_layout
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.model.evidence import Evidence


class Option(NamedTuple):
    """A setting's two names."""

    flag: str
    key: str = ""  # In KubeletConfiguration, if it has such a field.
    is_list: bool = False  # Repeats of the flag add up.


CGROUP_DRIVER = Option("cgroup-driver", "cgroupDriver")
CLUSTER_DNS = Option("cluster-dns", "clusterDNS", is_list=True)
FAIL_SWAP_ON = Option("fail-swap-on", "failSwapOn")
KUBECONFIG = Option("kubeconfig")
NODE_IP = Option("node-ip")
RESOLV_CONF = Option("resolv-conf", "resolvConf")
RUNTIME = Option("container-runtime")
RUNTIME_ENDPOINT = Option("container-runtime-endpoint", "containerRuntimeEndpoint")


class Setting(NamedTuple):
    values: list[str]
    where: str  # "file:line"

    @property
    def value(self) -> str:
        return ",".join(self.values)


@dataclass(frozen=True)
class Kubelet:
    layout: Layout

    @property
    def files(self) -> Files:
        return self.layout.files

    @property
    def unit(self) -> str:
        return self.layout.unit

    @cached_property
    def flags(self) -> list[Flag]:
        return list(self.layout.flags())

    @cached_property
    def documents(self) -> list[Document]:
        """The config file, then its drop-ins. A later one wins."""
        main = [self.files.read(path) for path in self._paths("config")]
        drop_ins = [
            file for path in self._paths("config-dir") for file in self.files.matching(f"{path}/*.conf")
        ]
        return [parse(file) for file in (*main, *drop_ins) if file]

    @property
    def config_is_missing(self) -> bool:
        """If so, a setting that is not found may still not have its default."""
        return any(not self.files.read(path) for path in self._paths("config"))

    def named(self, name: str) -> list[Flag]:
        return [flag for flag in self.flags if flag.name == name]

    def setting(self, option: Option) -> Setting | None:
        if flags := self.named(option.flag):
            # k3s takes one node-ip for each family; to the kubelet, a repeat replaces the first.
            adds_up = option.is_list or (option is NODE_IP and self.layout.EMBEDDED and _differ(flags))
            counted = flags if adds_up else flags[-1:]
            return Setting([item for flag in counted for item in flag.items], flags[-1].where)
        if document := self.document_with(option.key):
            value = document.get(option.key)
            values = value if isinstance(value, list) else [value]
            return Setting([str(each) for each in values], document.where(option.key))
        return None

    def value(self, option: Option, default: str = "") -> str:
        setting = self.setting(option)
        return setting.value if setting else default

    def document_with(self, key: str) -> Document | None:
        return (
            next((each for each in reversed(self.documents) if each.get(key) is not None), None)
            if key
            else None
        )

    def with_file(self, file: File) -> "Kubelet":
        """Everything worked out again, as if the file had this text."""
        return Kubelet(replace(self.layout, files=self.files.with_file(file)))

    def _paths(self, name: str) -> list[str]:
        """systemd starts a service in the root folder. A path with a variable in it cannot be followed."""
        values = [flag.value for flag in self.named(name)[-1:]]
        return ["/" + value.strip("/") for value in values if value and "$" not in value]


def find_kubelet(evidence: Evidence) -> Kubelet | None:
    """The kubelet of `evidence.hosts[0]`, if it has one."""
    return evidence.derived(_find)


def _find(evidence: Evidence) -> Kubelet | None:
    layout = find_layout(Files(evidence.hosts[0]))
    return Kubelet(layout) if layout else None


def _differ(flags: list[Flag]) -> bool:
    """Whether they are an IPv4 and an IPv6 address."""
    return [":" in flag.value for flag in flags] in ([False, True], [True, False])
