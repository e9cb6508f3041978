"""The Debian tree that every machine boots from, built once and cached."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from e2e.lab import LabUnavailable
from e2e.lab.binaries import Package, cache_dir, cache_lock, install

RELEASE = "bookworm"
# No Python: the product must not need it on a node.
PACKAGES = (
    "systemd,dbus,openssh-server,sudo,iproute2,procps,iptables,"
    "containerd,runc,containernetworking-plugins,busybox-static"
)
COREDNS = Package("coredns", "1.8.4", ("coredns",))
HOST_PROGRAMS = {
    "debootstrap": "debootstrap",
    "systemd-nspawn": "systemd-container",
    "ssh": "openssh-client",
    "ip": "iproute2",
    "nsenter": "util-linux",
    "pgrep": "procps",
}


def prepare() -> Path:
    """Return the tree. The first call downloads it, so make that one before the network is sealed."""
    if os.geteuid() != 0:
        raise LabUnavailable("a lab machine needs root")
    missing = [package for program, package in HOST_PROGRAMS.items() if not shutil.which(program)]
    if missing:
        raise LabUnavailable(f"a lab machine needs more programs: apt-get install {' '.join(missing)}")
    install([COREDNS])
    tree = cache_dir() / f"machine-{RELEASE}"
    with cache_lock("machine"):
        if not tree.exists():
            _bootstrap(tree)
    return tree


def _bootstrap(tree: Path) -> None:
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        unfinished = Path(scratch, "tree")
        settings = unfinished / "etc/dpkg/dpkg.cfg.d/lab"
        settings.parent.mkdir(parents=True)
        settings.write_text(
            "force-unsafe-io\npath-exclude=/usr/share/doc/*\npath-exclude=/usr/share/locale/*\n"
        )
        # In a mount namespace, so that a failure leaves no /proc mounted in the folder being removed.
        command = ["unshare", "--mount", "debootstrap", "--variant=minbase", f"--include={PACKAGES}"]
        done = subprocess.run([*command, RELEASE, unfinished], capture_output=True, text=True)
        if done.returncode != 0:
            raise LabUnavailable(f"debootstrap failed: {(done.stdout + done.stderr)[-500:]}")
        shutil.rmtree(unfinished / "var/cache/apt")
        unfinished.rename(tree)
