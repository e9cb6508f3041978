"""Runs commands in network, process and mount namespaces of their own, with no route out.

An API server dials nodes and webhooks by itself, so nothing in the lab starts anywhere else.
As a program, this module is the first process inside.
"""

import functools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from e2e.lab import REPOSITORY, LabUnavailable
from e2e.lab.binaries import binary, cache_dir

BRIDGE = "lab0"
ADDRESS = "192.0.2.1"
MARKER = "FIXIT_LAB_SEALED"
SETUP = (
    "ip link set lo up",
    # A fixed MAC address: a bridge otherwise takes a new one whenever a machine joins.
    f"ip link add {BRIDGE} address 02:00:c0:00:02:01 type bridge",
    f"ip address add {ADDRESS}/24 dev {BRIDGE}",
    f"ip link set {BRIDGE} up",
    # Hides the sockets of the host's own daemons.
    "mount -t tmpfs -o mode=755 lab /run",
)


def is_sealed():
    return MARKER in os.environ and os.environ[MARKER] == _network_namespace()


def require_sealed():
    if not is_sealed():
        raise RuntimeError("the lab runs only in its sealed network: use `python -m e2e [--exec COMMAND]`")


def check():
    """Raise LabUnavailable unless this machine can seal a command."""
    _wrapper()


def run(command, timeout=None, **options):
    """Run a sealed command and return its exit code. Its children and temporary files end with it."""
    with tempfile.TemporaryDirectory(prefix="lab-", ignore_cleanup_errors=True) as scratch:
        environment = _environment(Path(scratch))
        return subprocess.call([*_wrapper(), *command], env=environment, timeout=timeout, **options)


def _network_namespace():
    return str(Path("/proc/self/ns/net").readlink())


def _system_path():
    return os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])


@functools.cache
def _wrapper():
    if sys.platform != "linux":
        raise LabUnavailable("the lab needs Linux namespaces")
    for program, package in (("unshare", "util-linux"), ("setpriv", "util-linux"), ("ip", "iproute2")):
        if not shutil.which(program, path=_system_path()):
            raise LabUnavailable(f"`{program}` is missing: install {package}")
    unshare = ["setpriv", "--pdeathsig", "KILL", "unshare", "-npf", "--kill-child", "--mount-proc"]
    for rootless in ([], ["-r"]) if os.geteuid() == 0 else (["-r"],):
        wrapper = [*unshare, *rootless, sys.executable, "-m", "e2e.lab.seal"]
        trial = subprocess.run([*wrapper, "true"], cwd=REPOSITORY, capture_output=True, text=True)
        if trial.returncode == 0:
            return wrapper
    raise LabUnavailable(f"cannot create namespaces ({trial.stderr.strip()}): allow them, or run as root")


def _environment(scratch):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.lower().endswith("_proxy")
        and not name.startswith("KUBERNETES_")
        and name != "PYTHONDONTWRITEBYTECODE"
    }
    tools = [str(Path(sys.executable).parent), str(binary("kubectl").parent)]
    return inherited | {
        "PATH": os.pathsep.join([*tools, _system_path()]),
        "PYTHONPATH": str(REPOSITORY),
        "TMPDIR": str(scratch),
        "KUBECONFIG": str(scratch / "kubeconfig"),
        "KUBECACHEDIR": str(scratch / "kubectl-cache"),
        "XDG_STATE_HOME": str(scratch / "state"),
        "FIXIT_LAB_CACHE": str(cache_dir()),
    }


def _init(command):
    """Set the network up, run the command, and reap orphans until it ends."""
    if os.getpid() != 1:
        sys.exit("this is the lab's first process: use `python -m e2e --exec COMMAND`")
    for step in SETUP:
        if subprocess.call(step.split(), env={"PATH": _system_path()}):
            sys.exit(f"`{step}` failed")
    os.environ[MARKER] = _network_namespace()
    signal.signal(signal.SIGINT, lambda *_: None)
    try:
        child = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    while True:
        pid, status = os.wait()
        if pid == child.pid:
            code = os.waitstatus_to_exitcode(status)
            sys.exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    _init(sys.argv[1:])
