"""Finds and installs the lab's programs, which are kept as FOLDER/VERSION/NAME."""

import fcntl
import os
import queue
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from e2e.lab import LabUnavailable

LATEST = "1.34.3"
ETCD = "3.4.16"
CONTROL_PLANES = ("1.9.8", "1.15.4", "1.17.5", LATEST)
KUBELETS = (
    *("1.9.8", "1.15.4", "1.17.5", "1.18.8", "1.20.3", "1.21.2", "1.22.4", "1.23.6"),
    *("1.24.3", "1.25.3", "1.29.4", "1.30.3", "1.31.4", "1.32.3", "1.33.4", LATEST),
)
SERVERS = ("kube-apiserver", "kube-controller-manager", "kube-scheduler")


class Package(NamedTuple):
    name: str
    version: str
    programs: tuple[str, ...]


ESSENTIALS = (
    Package("etcd", ETCD, ("etcd",)),
    Package("kubernetes-client", LATEST, ("kubectl",)),
    Package("kubernetes-server", LATEST, SERVERS),
)
EVERYTHING = (
    *ESSENTIALS,
    Package("kubernetes", "1.9.8", (*SERVERS, "kubelet")),
    Package("kubernetes", "1.15.4", (*SERVERS, "kubelet")),
    Package("kubernetes-server", "1.17.5", SERVERS),
    *(Package("kubernetes-node", version, ("kubelet",)) for version in KUBELETS[2:]),
)


def cache_dir():
    """Where the lab keeps what is slow to make."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kubectl-fixit-lab"
    path = Path(os.environ.get("FIXIT_LAB_CACHE") or default).absolute()
    path.mkdir(parents=True, exist_ok=True)
    return path


@contextmanager
def cache_lock(name):
    """Keep other processes from preparing the same part of the cache."""
    with (cache_dir() / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def binary(name, version=None):
    """The path of an installed program; by default, the newest version."""
    path = _folder() / (version or (ETCD if name == "etcd" else LATEST)) / name
    if not os.access(path, os.X_OK):
        remedy = "put it there" if os.environ.get("FIXIT_LAB_BINARIES") else "run `python -m e2e --prepare`"
        raise LabUnavailable(f"{path} is missing: {remedy}")
    return path


def install(packages=EVERYTHING):
    """Fetch what is missing. A folder that the user named is only checked for the essentials."""
    if os.environ.get("FIXIT_LAB_BINARIES"):
        for name in ("etcd", "kubectl", *SERVERS):
            binary(name)
    elif _missing(packages):
        with cache_lock("binaries"):
            _install_all(_missing(packages))


def _folder():
    return Path(os.environ.get("FIXIT_LAB_BINARIES") or cache_dir() / "bin").absolute()


def _missing(packages):
    return [p for p in packages if not all((_folder() / p.version / name).exists() for name in p.programs)]


def _install_all(packages):
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not installer:
        raise LabUnavailable(
            "no micromamba, mamba or conda on PATH: install one, or set FIXIT_LAB_BINARIES (docs/lab.md)"
        )
    workers = min(os.cpu_count() or 1, 4)
    # An installer locks its download folder, so each worker borrows one of its own.
    downloads = queue.SimpleQueue()

    def work(package):
        folder = downloads.get()
        try:
            _install_one(installer, package, folder)
        finally:
            downloads.put(folder)

    with tempfile.TemporaryDirectory(dir=cache_dir()) as scratch, ThreadPoolExecutor(workers) as pool:
        for worker in range(workers):
            downloads.put(Path(scratch, str(worker)))
        for job in [pool.submit(work, package) for package in packages]:
            job.result()


def _install_one(installer, package, scratch):
    spec = f"{package.name}={package.version}"
    print(f"lab: installing {spec}", file=sys.stderr, flush=True)
    prefix = scratch / f"{package.name}-{package.version}"
    command = [installer, "create", "-qy", "--no-deps", "-p", prefix, "--override-channels"]
    environment = {**os.environ, "CONDA_PKGS_DIRS": str(scratch / "downloads")}
    done = subprocess.run([*command, "-c", "conda-forge", spec], env=environment, capture_output=True)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise LabUnavailable(f"{installer} could not install {spec}: {output[-600:]}")
    target = _folder() / package.version
    target.mkdir(parents=True, exist_ok=True)
    for name in package.programs:
        # A hard link appears whole or not at all, and old releases are one file under many names.
        if not (target / name).exists():
            os.link((prefix / "bin" / name).resolve(), target / name)
