"""What to do about the kubelet's other reasons for giving up."""

import re
from collections.abc import Iterator

from kubectl_fixit.kube.kubelet.config import Kubelet
from kubectl_fixit.model.logs import Clue, LogMatch, Logs

LAST_WORDS = Clue(
    "kubelet-gives-up",
    r"[Ff]ailed (?:at step EXEC spawning \S*kubelet|to (?:run Kubelet: |load [Kk]ubelet config file"
    r"|validate kubelet|construct kubelet|start ContainerManager|parse kubelet flag: invalid))"
    r"(?:(?! [IWEF]\d{4} | kubelet\.service| \S+@\S+:).){0,400}",
)
STRAY_WORD = Clue(
    "kubelet-stray-word", r'(?:command failed" err="|server\.go:\d+\] )unknown command:? [^\s"]*'
)
START_OR_EXIT = Clue(
    "kubelet-start-or-exit",
    r"[IEF](?P<time>\d{4} \d\d:\d\d:\d\d\.\d+) \d+ (?:server|run|kubelet)\.go:\d+\] "
    r'"?(?:(?P<start>Started kubelet)|command failed|[Ff]ailed to (?:run|start|parse|load)|unknown )',
)

_ADVICE = (
    (
        r"config.*no such file",
        "Its config file is missing, as it is until `kubeadm init` or `kubeadm join` has run. Do not copy "
        "another node's.",
    ),
    (
        r"cgroup v1",
        "Boot with cgroup v2 (systemd.unified_cgroup_hierarchy=1). Until then, set failCgroupV1: false in "
        "the kubelet's config file.",
    ),
    (r"step EXEC", "Install the kubelet at that path, or correct ExecStart: see `systemctl cat kubelet`."),
    (r"bad --node-ip", "Give --node-ip one address, or one IPv4 and one IPv6 address."),
    (
        r"dockershim\.sock",
        "Nothing serves that socket from 1.24: name the socket of containerd, CRI-O or cri-dockerd in "
        "--container-runtime-endpoint.",
    ),
    (r"config file|validate kubelet", "Correct the setting that the error names."),
    (r"bootstrap kubeconfig", "It has no credentials that work: join the node again."),
    (r"client CA file|invalid kubeconfig", "Restore the file that the error names."),
    (
        r"unknown flag",
        "If its files no longer hold that flag: systemctl daemon-reload && systemctl restart kubelet",
    ),
    (r"cgroup driver", "If the two are now configured alike, restart Docker, which stops its containers."),
    (
        r"unknown service",
        "The runtime's CRI service is off or too old: see `ctr plugins ls` and `journalctl -u containerd`.",
    ),
    (
        r"service connection|CRI v1|runtime API|[Dd]ocker",
        "The container runtime does not answer: see `systemctl status containerd` (or crio, or docker). If "
        "it runs, correct the socket in --container-runtime-endpoint.",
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


def settings_named(kubelet: Kubelet, line: str) -> Iterator[str]:
    """Where the flags and config keys are written that an error names, by their name or their value."""
    words = {word.rstrip(":.") for word in re.findall(r"[\w./:-]+", line)}
    strays = re.findall(r'unknown command:? ([^\s"]+)', line)
    for flag in kubelet.flags:
        is_path = "/" in flag.value and flag.value in words
        if f"--{flag.name}" in words or is_path or (flag.value and flag.value in strays):
            yield f"{flag.where} sets --{flag.name}."
    for document in kubelet.documents:
        for key, value in document.data.items():
            is_path = isinstance(value, str) and "/" in value and value in words
            if is_path or (key in words and not str(key).islower()):
                yield f"{document.where(str(key))} sets {key}."


def started_after(logs: Logs, error: LogMatch) -> bool:
    """By its place and by the kubelet's own clock, since a paste may be in any order."""
    events = [each for each in logs.find(START_OR_EXIT) if each.host == error.host]
    last = max(events, key=lambda each: each.groups["time"], default=None)
    if not last or not last.groups["start"] or last.position < error.position:
        return False
    return any(not each.groups["start"] for each in events)
