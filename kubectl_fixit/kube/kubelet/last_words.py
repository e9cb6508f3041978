"""What to do about the kubelet's other reasons for giving up."""

import re

from kubectl_fixit.model.logs import Clue

LAST_WORDS = Clue(
    "kubelet-gives-up",
    r"[Ff]ailed to (?:run Kubelet: |load [Kk]ubelet config file|validate kubelet|construct kubelet|start "
    r"ContainerManager|parse kubelet flag: invalid)"
    r"(?:(?! [IWEF]\d{4} | kubelet\.service| \S+@\S+:).){0,300}",
)

_ADVICE = (
    (
        r"config.*no such file",
        "Its config file is missing, as it is until `kubeadm init` or `kubeadm join` has run. Do not copy "
        "another node's.",
    ),
    (r"config file|validate kubelet", "Correct the setting that the error names."),
    (r"bootstrap kubeconfig", "It has no credentials that work: join the node again."),
    (r"client CA file|invalid kubeconfig", "Restore the file that the error names."),
    (
        r"unknown flag",
        "If its files no longer hold that flag: systemctl daemon-reload && systemctl restart kubelet",
    ),
    (r"cgroup driver", "If the two are now configured alike, restart Docker, which stops its containers."),
    (r"cgroup v1", "Boot with cgroup v2, or set failCgroupV1: false."),
    (
        r"unknown service",
        "The runtime's CRI service is off or too old: see `ctr plugins ls` and `journalctl -u containerd`.",
    ),
    (
        r"service connection|CRI v1|[Dd]ocker",
        "The container runtime does not answer: see `systemctl status containerd` (or crio, or docker).",
    ),
    (r"invalid kernel flag", "Set the sysctls that the error names, or turn protectKernelDefaults off."),
    (
        r"from checkpoint",
        "A CPU or memory policy changed: drain the node and delete the file that the error names.",
    ),
    (
        r"unknown command",
        "A stray word is on its command line: write `--flag=value`, and look for an empty ${VAR}.",
    ),
)


def advice_on(line: str) -> str:
    return next((advice for pattern, advice in _ADVICE if re.search(pattern, line)), "")
