"""Whether a kubelet and its container runtime manage cgroups the same way."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kubectl_fixit.kube.edits.documents import parse
from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.toml import key_place, with_true
from kubectl_fixit.kube.kubelet.config import CGROUP_DRIVER, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.rejections import feature_gates, uses_dockershim
from kubectl_fixit.kube.kubelet.removed_flags import DOCKER_REMOVED
from kubectl_fixit.kube.kubelet.runtime import DIFFERS_FROM_DOCKER, Containerd, containerd_of, runtime_of
from kubectl_fixit.kube.kubelet.state import died_of, own_node
from kubectl_fixit.kube.kubelet.verdict import verdict
from kubectl_fixit.kube.machine import program_version
from kubectl_fixit.kube.systemd.service import Service
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.version import parse_version

NOT_A_SLICE = Clue(
    "cgroup-driver-runc",
    r'expected cgroupsPath to be of format "slice:prefix:name"|did not receive slice as parent',
)

_ASKS_THE_RUNTIME = 31
_DOCKER_DRIVER = re.compile(r"native\.cgroupdriver=(\w+)")
_CRIO_DRIVER = re.compile(r"""^[ \t]*cgroup_manager\s*=\s*["'](\w+)""", re.MULTILINE)
_CRI_TABLES = ("io.containerd.cri.v1.runtime", "io.containerd.grpc.v1.cri")
_KEY = "SystemdCgroup"


class Driver(NamedTuple):
    name: str
    where: str
    to_systemd: Callable[[], File] | None = None


class Mismatch(NamedTuple):
    runtime: str
    of_kubelet: Driver
    of_runtime: Driver
    is_fatal: bool  # The kubelet exits; otherwise it is the pods that suffer.


def cgroup_mismatch(evidence: Evidence) -> Mismatch | None:
    kubelet, runtime = find_kubelet(evidence), runtime_of(evidence)
    if not kubelet or not runtime:
        return None
    setting = kubelet.setting(CGROUP_DRIVER)
    if not setting and kubelet.config_is_missing:
        return None
    ours = Driver(setting.value, setting.where) if setting else Driver("cgroupfs", "its default")
    theirs = {"docker": _docker, "containerd": _containerd, "crio": _crio}[runtime](evidence, kubelet)
    if not theirs or theirs.name == ours.name:
        return None
    release = evidence.derived(verdict).release
    is_fatal = runtime == "docker" and release < DOCKER_REMOVED and uses_dockershim(kubelet, release)
    if runtime == "docker" and not is_fatal:
        return None  # cri-dockerd translates between the two.
    return Mismatch(runtime, ours, theirs, is_fatal)


def _docker(evidence: Evidence, kubelet: Kubelet) -> Driver | None:
    """Its default depends on its version and the kernel, so only its own word counts for that."""
    if file := kubelet.files.read("/etc/docker/daemon.json"):
        document = parse(file)
        if found := _DOCKER_DRIVER.findall(str(document.get("exec-opts"))):
            return Driver(found[-1], document.where("exec-opts"))
    for word in Service(kubelet.files, "docker").command:
        if found := _DOCKER_DRIVER.findall(word.text):
            return Driver(found[-1], "docker.service")
    said = died_of(evidence, DIFFERS_FROM_DOCKER)
    where = "the kubelet's log (/etc/docker/daemon.json sets no native.cgroupdriver)"
    return Driver(said[-1].groups["runtime"], where) if said else None


def _containerd(evidence: Evidence, kubelet: Kubelet) -> Driver | None:
    containerd = evidence.derived(containerd_of)
    if not containerd or (
        _asks_the_runtime(evidence, kubelet) and _may_answer(evidence, kubelet, containerd)
    ):
        return None
    file, (path, value) = containerd.file, _systemd_cgroup(containerd)
    if containerd.config.get("imports") and _imports_speak(kubelet, containerd):
        return None
    if value is True:
        return Driver("systemd", key_place(file, _KEY))
    # Under cgroup v1 a systemd kubelet gets along with a cgroupfs containerd.
    cgroups = kubelet.files.names("/sys/fs/cgroup")
    if value is False and (not cgroups or "cgroup.controllers" in cgroups):
        return Driver("cgroupfs", key_place(file, _KEY), partial(with_true, file, *path))
    if "cgroup.controllers" in cgroups and not re.search(r"^\s*systemd_cgroup\s*=\s*true", file.text, re.M):
        return Driver("cgroupfs", f"its default, as {file.path} does not set {_KEY}")
    return None


def _crio(evidence: Evidence, kubelet: Kubelet) -> Driver | None:
    files = (
        *kubelet.files.matching("/etc/crio/crio.conf"),
        *kubelet.files.matching("/etc/crio/crio.conf.d/*"),
    )
    found = [
        Driver(each[1], file.where(each.start()))
        for file in files
        for each in _CRIO_DRIVER.finditer(file.text)
    ]
    return found[-1] if found and not _asks_the_runtime(evidence, kubelet) else None


def _asks_the_runtime(evidence: Evidence, kubelet: Kubelet) -> bool:
    release = evidence.derived(verdict).release
    default = not release or release >= _ASKS_THE_RUNTIME
    return feature_gates(kubelet).get("KubeletCgroupDriverFromCRI", (default, ""))[0]


def _may_answer(evidence: Evidence, kubelet: Kubelet, containerd: Containerd) -> bool:
    """From 2.0 it tells the kubelet which driver to use."""
    node = own_node(evidence)
    text = program_version(kubelet.files, "containerd", "containerd", "containerd.io")
    version = parse_version(text or (node.status.node_info.container_runtime_version if node else ""))
    return containerd.config.get("version") == 3 or version is None or version >= (2, 0)


def _imports_speak(kubelet: Kubelet, containerd: Containerd) -> bool:
    """An imported file replaces the whole of a plugin's table."""
    folder = containerd.file.path.rpartition("/")[0]
    patterns = (
        each if each.startswith("/") else f"{folder}/{each}"
        for each in map(str, containerd.config["imports"])
    )
    imported = (file for pattern in patterns for file in kubelet.files.matching(pattern))
    return any("cri" in file.text for file in imported if file.path != containerd.file.path)


def _systemd_cgroup(containerd: Containerd) -> tuple[tuple[str, ...], object]:
    """The path of the default runtime's setting, and its value."""

    def get(*path: str) -> Any:
        value: Any = containerd.config
        for part in path:
            value = value.get(part) if isinstance(value, dict) else None
        return value

    for table in (*_CRI_TABLES, "cri"):
        base = ("plugins", table, "containerd")
        path = (*base, "runtimes", str(get(*base, "default_runtime_name") or "runc"), "options", _KEY)
        if get(*path) is not None:
            return path, get(*path)
    return (), None
