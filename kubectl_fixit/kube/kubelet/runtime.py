"""The container runtime that a kubelet talks to, and its configuration."""

from typing import Literal, NamedTuple

from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.toml import parse_toml
from kubectl_fixit.kube.kubelet.config import RUNTIME_ENDPOINT, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.flags import parse_flags
from kubectl_fixit.kube.kubelet.rejections import uses_dockershim
from kubectl_fixit.kube.kubelet.removed_flags import DOCKER_REMOVED
from kubectl_fixit.kube.kubelet.state import died_of
from kubectl_fixit.kube.kubelet.verdict import verdict
from kubectl_fixit.kube.systemd.service import Service
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.ref import Json

NO_CRI = Clue("containerd-cri", r"unknown service runtime\.v1(?:alpha2)?\.(?:Runtime|Image)Service")
DIFFERS_FROM_DOCKER = Clue(
    "cgroup-driver-docker",
    r'kubelet cgroup driver: "(?P<kubelet>\w+)" is different from docker cgroup driver: "(?P<runtime>\w+)"',
)
DISABLED_PLUGINS = "disabled_plugins"

_CRI_PLUGINS = (
    "cri",
    "io.containerd.grpc.v1.cri",
    "io.containerd.cri.v1.runtime",
    "io.containerd.cri.v1.images",
)
_SOCKET = "/run/containerd/containerd.sock"
_SOCKET_IS_DEFAULT = 27

Runtime = Literal["", "docker", "containerd", "crio"]


class Containerd(NamedTuple):
    file: File
    config: Json


def runtime_of(evidence: Evidence) -> Runtime:
    """Empty if it is not known, or if the distribution brings its own."""
    kubelet = find_kubelet(evidence)
    if not kubelet or kubelet.layout.EMBEDDED:
        return ""
    release = evidence.derived(verdict).release
    if not (endpoint := kubelet.value(RUNTIME_ENDPOINT)):
        if died_of(evidence, NO_CRI) or (release >= _SOCKET_IS_DEFAULT and not kubelet.config_is_missing):
            return "containerd"
        is_old = release < DOCKER_REMOVED if release else died_of(evidence, DIFFERS_FROM_DOCKER)
        return "docker" if is_old else ""
    if "docker" in endpoint.rpartition("/")[2] or uses_dockershim(kubelet, release or DOCKER_REMOVED):
        return "docker"
    return "containerd" if endpoint.endswith("/containerd.sock") else "crio" if "crio" in endpoint else ""


def containerd_of(evidence: Evidence) -> Containerd | None:
    """The configuration of the containerd whose socket the kubelet uses. A missing file means defaults."""
    kubelet = find_kubelet(evidence)
    if not kubelet or runtime_of(evidence) != "containerd":
        return None
    path = service_option(kubelet, "containerd", "config", "c") or "/etc/containerd/config.toml"
    file = kubelet.files.read(path) or File(path, "")
    config = parse_toml(file)
    grpc = config.get("grpc")
    socket = str((grpc.get("address") if isinstance(grpc, dict) else None) or _SOCKET)
    is_the_one = kubelet.value(RUNTIME_ENDPOINT, _SOCKET).endswith(socket.removeprefix("/var"))
    return Containerd(file, config) if is_the_one else None


def disabled_cri_plugins(evidence: Evidence) -> list[str]:
    containerd = evidence.derived(containerd_of)
    disabled = containerd.config.get(DISABLED_PLUGINS) if containerd else None
    return [name for name in disabled if name in _CRI_PLUGINS] if isinstance(disabled, list) else []


def service_option(kubelet: Kubelet, unit: str, *names: str) -> str:
    """The last value that another service on the machine is given for a flag."""
    flags = parse_flags(Service(kubelet.files, unit).command[1:])
    return "".join([flag.value for flag in flags if flag.name in names][-1:])
