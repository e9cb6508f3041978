"""Swap: what is on now, what the next boot turns on, and whether the kubelet minds."""

import re
from typing import NamedTuple

from kubectl_fixit.kube.edits.files import File, Files
from kubectl_fixit.kube.edits.traced import plain
from kubectl_fixit.kube.kubelet.config import FAIL_SWAP_ON, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.flags import is_true
from kubectl_fixit.kube.kubelet.state import died_of
from kubectl_fixit.kube.systemd.unitfile import ADMIN_FOLDER
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue

FSTAB = "/etc/fstab"
SWAP_IS_ON = Clue("kubelet-swap", r"[Rr]unning with swap on is not supported")

_ENTRY = re.compile(
    r"(?:^|(?<=\A\ufeff))[ \t]*(?P<device>[^#\s\ufeff]\S*)[ \t]+\S+[ \t]+swap(?!\S)(?P<rest>.*)", re.M
)
_ZRAM = "/etc/systemd/zram-generator.conf"
_SWAP_SERVICES = ("dphys-swapfile.service", "zramswap.service", "zram-config.service")


class Device(NamedTuple):
    path: str
    used_kib: int


class Source(NamedTuple):
    """Something that turns swap on at boot."""

    what: str
    where: str
    remedy: str = ""  # What a person runs; empty for a line of fstab, which a fix comments out.


def active(files: Files) -> list[Device]:
    rows = [row.split() for row in files.text("/proc/swaps").splitlines()[1:]]
    return [
        Device(row[0].replace("\\040", " "), int(row[3]) if row[3:] and row[3].isdecimal() else 0)
        for row in rows
        if row
    ]


def at_boot(files: Files) -> list[Source]:
    enabled = files.names(f"{ADMIN_FOLDER}/multi-user.target.wants")
    units = [name for name in enabled if name in _SWAP_SERVICES or name.endswith(".swap")]
    sources = []
    if not _is_masked(files, "swap.target"):
        fstab = files.read(FSTAB) or File(FSTAB, "")
        sources = [Source(each["device"], fstab.where(each.start())) for each in _entries(files, fstab)]
        units += files.names(f"{ADMIN_FOLDER}/swap.target.wants")
        zram = files.read(_ZRAM) or files.read(_ZRAM.replace("/etc", "/usr/lib"))
        if zram and re.search(r"^\[zram\d+\]", zram.text, re.M) and "mount-point" not in zram.text:
            sources.append(Source("zram", zram.path, f"truncate -s 0 {_ZRAM}"))
    enabled_units = (unit for unit in units if not _is_masked(files, unit))
    return sources + [Source(unit, ADMIN_FOLDER, f"systemctl mask '{unit}'") for unit in enabled_units]


def without_swap_lines(files: Files) -> Files:
    fstab = files.read(FSTAB) or File(FSTAB, "")
    for entry in reversed(_entries(files, fstab)):
        fstab = fstab.spliced(entry.start(), entry.start(), "#")
        files = files.with_file(fstab)
    return files


def minds_swap(evidence: Evidence, kubelet: Kubelet) -> bool:
    if setting := kubelet.setting(FAIL_SWAP_ON):
        return is_true(setting.value)

    if any("swapoff" in plain(line) for line in kubelet.layout.service.settings.get("ExecStartPre", ())):
        return False
    if kubelet.layout.EMBEDDED or kubelet.config_is_missing:
        return bool(died_of(evidence, SWAP_IS_ON))
    return True


def swap_stops_kubelet(evidence: Evidence) -> bool:
    """A mounted disk has no /proc, so there the log must speak for it."""
    kubelet = find_kubelet(evidence)
    if not kubelet or not minds_swap(evidence, kubelet):
        return False
    if kubelet.files.read("/proc/swaps"):
        return bool(active(kubelet.files))
    return bool(at_boot(kubelet.files) and died_of(evidence, SWAP_IS_ON))


def _entries(files: Files, fstab: File) -> list[re.Match[str]]:
    def is_started(entry: re.Match[str]) -> bool:
        unit = entry["device"].strip("/").replace("-", r"\x2d").replace("/", "-") + ".swap"
        options = "".join(entry["rest"].split()[:1]).split(",")
        return (
            "noauto" not in options and not _is_masked(files, unit) and not _is_gone(files, entry["device"])
        )

    return list(filter(is_started, _ENTRY.finditer(fstab.text)))


def _is_gone(files: Files, device: str) -> bool:
    """Only a running machine can show that a swap file was deleted."""
    folder, _, name = device.replace("\\040", " ").rpartition("/")
    is_file = device.startswith("/") and not device.startswith("/dev/")
    return files.host.machine.running and is_file and name not in files.names(folder or "/")


def _is_masked(files: Files, unit: str) -> bool:
    return unit in files.names(ADMIN_FOLDER) and not files.text(f"{ADMIN_FOLDER}/{unit}")
