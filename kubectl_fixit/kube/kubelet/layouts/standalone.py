"""A kubelet with a unit of its own: kubeadm, Fedora, Kubespray, kOps, EKS, OpenShift 4, or by hand."""

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename

from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.traced import stripped
from kubectl_fixit.kube.kubelet.flags import Flag, parse_flags
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.kube.kubelet.operators import OPENSHIFT_4
from kubectl_fixit.kube.machine import package_version
from kubectl_fixit.kube.systemd.envfile import NAME, assignment
from kubectl_fixit.kube.systemd.unitfile import VENDOR_FOLDERS
from kubectl_fixit.model.errors import HostError

_FOR_EXTRAS = ("KUBELET_EXTRA_ARGS", "KUBELET_ARGS", "DAEMON_ARGS", "NODEADM_KUBELET_ARGS")

_KUBESPRAY = "Kubespray's Ansible writes {} again at its next run: change the inventory too."
_KOPS = "kOps writes {} again at boot: change spec.kubelet of the cluster or instance group too."
_BOOTSTRAP = "EKS's bootstrap.sh writes {} on each new node: change the launch template's user data too."
_NODEADM = "nodeadm writes {} again at boot: change spec.kubelet of the NodeConfig in the user data too."
_WRITERS = {
    "/var/lib/kubelet/kubeadm-flags.env": (
        "kubeadm writes {} again at init and join: check kubeletExtraArgs in its configuration too."
    ),
    "/var/lib/kubelet/config.yaml": (
        "kubeadm writes {} again at each upgrade, from ConfigMap kube-system/kubelet-config: check that too."
    ),
    "/etc/kubernetes/kubelet.env": _KUBESPRAY,
    "/etc/kubernetes/kubelet-config.yaml": _KUBESPRAY,
    "/var/lib/kubelet/kubelet.conf": _KOPS,
    "/etc/systemd/system/kubelet.service.d/10-kubelet-args.conf": _BOOTSTRAP,
    "/etc/systemd/system/kubelet.service.d/30-kubelet-extra-args.conf": _BOOTSTRAP,
    "/etc/kubernetes/kubelet/kubelet-config.json": _BOOTSTRAP,
    "/etc/eks/kubelet/environment": _NODEADM,
    "/etc/kubernetes/kubelet/config.json": _NODEADM,
}


class Standalone(Layout):
    UNITS = ("kubelet",)
    EMBEDDED = False

    @property
    def program(self) -> str:
        program = self.service.command[self._program_at].text
        return program if program.startswith("/") and basename(program) == "kubelet" else ""

    @property
    def packaged_version(self) -> str:
        return package_version(self.files, "kubelet")

    @property
    def managed_elsewhere(self) -> str:
        return OPENSHIFT_4 if self.files.names("/etc/machine-config-daemon") else ""

    def flags(self) -> Iterator[Flag]:
        for pattern in self.service.environment_files:
            for file in self.files.matching(pattern):
                if re.match(r"\ufeff\w|\udcff\udcfe|\udcfe\udcff", file.text):
                    raise HostError(
                        f"{file.path} begins with a byte-order mark, which hides a variable from systemd",
                        "Save it as plain UTF-8.",
                    )
        return parse_flags(self.service.command[self._program_at + 1 :])

    def additions(self, name: str, value: str) -> Iterator[File]:
        flag = f"--{name}={value}"
        words = [word.text for word in self.service.exec_start]
        used = [word[1:] for word in words if word.startswith("$") and NAME.fullmatch(word[1:])]
        for variable in dict.fromkeys([*(each for each in _FOR_EXTRAS if each in used), *reversed(used)]):
            known = self.service.environment.get(variable)
            if known and not self.service.shares(known.file.path):
                text = f" {flag}" if known.value else flag
                ends = [char.end for char in stripped(known.value)[-1:]]
                yield from (known.file.spliced(end, end, text) for end in (*ends, known.end))
            elif not known and (own := self.own_environment_file()):
                yield own.with_line(assignment(variable, flag))
        last = self.service.exec_start[-1].written[-1]
        yield last.file.spliced(last.end, last.end, f" {flag}")

    def own_environment_file(self) -> File | None:
        """The last one that only the kubelet reads. It need not exist yet."""
        for path in reversed(self.service.environment_files):
            if "*" not in path and not self.service.shares(path):
                return self.files.read(path) or File(path, "")
        return None

    def regenerated(self, path: str) -> str:
        if path.startswith(VENDOR_FOLDERS):
            return f"{path} belongs to a package, whose next upgrade replaces it."
        if path == "/etc/sysconfig/kubelet" and "DAEMON_ARGS" in self.service.environment:
            return _KOPS.format(path)
        return _WRITERS.get(path, "").format(path)

    @cached_property
    def _program_at(self) -> int:
        """The kubelet may follow a wrapper, such as `hyperkube` or `nsenter`."""
        words = [word.text for word in self.service.command]
        if not words:
            raise HostError(
                "kubelet.service is masked or has no ExecStart", "Look at `systemctl cat kubelet`."
            )
        if basename(words[0]).startswith("kubelet"):
            return 0
        for at, word in enumerate(words[1:], 1):
            is_a_value = words[at - 1].startswith("-") and "=" not in words[at - 1] and words[at - 1] != "--"
            if basename(word) == "kubelet" and not is_a_value and not set(word) & set(" :="):
                return at
        raise HostError(
            f"kubelet.service runs {words[0]}, so the kubelet's flags cannot be read",
            "Look at `systemctl cat kubelet`.",
        )
