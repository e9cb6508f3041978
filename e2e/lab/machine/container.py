"""A machine: systemd, journald and sshd in a systemd-nspawn container, on the lab's bridge."""

import contextlib
import itertools
import os
import signal
import subprocess
import tempfile
import time
import uuid
from collections.abc import Sequence
from pathlib import Path

from e2e.lab import seal
from e2e.lab.machine import cgroups, ssh
from e2e.lab.machine.tree import prepare

HERE = Path(__file__).parent
MASKED = ("console-getty.service", "e2scrub_reap.service", "timers.target", "systemd-logind.service")
# Old kubelets ask EC2 for registry credentials at start, even with no cloud provider.
NO_EC2 = "AWS_EC2_METADATA_DISABLED=true"
_numbers = itertools.cycle(range(100, 200))


def new_address() -> str:
    """An address on the bridge that no machine of this lab has."""
    return f"192.0.2.{next(_numbers)}"


class Machine(contextlib.AbstractContextManager):
    """Boots on entry. On exit nothing of it remains: its disk is an overlay in memory."""

    def __init__(
        self, name: str = "worker-1", addresses: Sequence[str] = (), shared: dict | None = None
    ) -> None:
        """`shared` maps paths of the machine to files or folders of the host, which it can only read."""
        seal.require_sealed()
        self.name = name
        self.addresses = list(addresses) or [new_address()]
        self.address = self.addresses[0]
        self.machine_id = uuid.uuid4().hex
        self.tree = prepare()
        self.pid = 0
        self._binds = [f"--bind-ro={ours}:{its}" for its, ours in (shared or {}).items()]

    def __enter__(self) -> "Machine":
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lab-machine-")))
            self._lay_out(folder / "files")
            groups = stack.enter_context(cgroups.private_groups())
            log = stack.enter_context((folder / "boot.log").open("w+"))
            boot = ["unshare", "--mount", "sh", HERE / "boot.sh", self.tree, folder, self.name, *groups]
            nspawn = subprocess.Popen(
                [*boot, "--", *self._binds],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            stack.callback(self._power_off, nspawn)
            self._await_systemd(nspawn, folder / "boot.log")
            self._plug_in(stack)
            stack.enter_context(ssh.alias(self.name, self.address))
            self.run("systemctl start ssh")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_) -> None:
        self._stack.close()

    def run(self, script: str, *, stdin: bytes = b"", check: bool = True) -> str:
        """Run a shell script as root and return what it printed."""
        return self._run(["sh", "-ec", script], stdin, check).decode(errors="replace")

    def read(self, path: str) -> bytes:
        return self._run(["cat", path])

    def write(self, path: str, content: str | bytes, mode: int = 0o644) -> None:
        data = content.encode() if isinstance(content, str) else content
        self._run(["install", "-D", "-m", f"{mode:o}", "/dev/stdin", path], data)

    def replace(self, path: str, old: str, new: str) -> None:
        """Change text that must be there."""
        content = self.read(path)
        assert old.encode() in content, f"{path} has no {old!r}"
        self._run(["tee", path], content.replace(old.encode(), new.encode()))

    def journal(self, unit: str = "kubelet") -> str:
        return self.run(f"journalctl --no-pager -u {unit}")

    def unit(self, name: str, key: str) -> str:
        """One property of a unit, such as ActiveState or MainPID."""
        return self.run(f"systemctl show --value -p {key} {name}").strip()

    def restart(self, unit: str = "kubelet") -> None:
        self.run(f"systemctl daemon-reload; systemctl reset-failed; systemctl restart {unit}")

    def command_line(self, unit: str = "kubelet") -> list[str]:
        """The words that systemd passed to the unit's running process."""
        return self.read(f"/proc/{self.unit(unit, 'MainPID')}/cmdline").decode().split("\0")[:-1]

    def enter(self) -> list[str]:
        """The words that, put before a command, run it on this machine."""
        path = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        return ["nsenter", "--all", "--root", "--wd", f"--target={self.pid}", "/usr/bin/env", "-i", path]

    def _run(self, command: list[str], stdin: bytes = b"", check: bool = True) -> bytes:
        done = subprocess.run([*self.enter(), *command], input=stdin, capture_output=True, timeout=120)
        if check and done.returncode != 0:
            raise RuntimeError(f"{self.name}: {command} exited {done.returncode}: {done.stderr.decode()}")
        return done.stdout

    def _lay_out(self, files: Path) -> None:
        """Write what differs from the shared tree."""
        users = {ssh.SUDO_USER: 1000, ssh.PASSWORD_USER: 1001}
        accounts = "".join(f"{user}:*:{uid}:100::/:/bin/bash\n" for user, uid in users.items())
        contents = {
            "etc/hostname": f"{self.name}\n",
            "etc/machine-id": f"{self.machine_id}\n",
            "etc/hosts": f"127.0.0.1 localhost\n127.0.1.1 {self.name}\n",
            "etc/resolv.conf": f"nameserver {seal.ADDRESS}\n",
            "etc/passwd": (self.tree / "etc/passwd").read_text() + accounts,
            "etc/sudoers.d/lab": f"{ssh.SUDO_USER} ALL=NOPASSWD: ALL\n{ssh.PASSWORD_USER} ALL=(ALL) ALL\n",
            "etc/ssh/lab_keys": ssh.public_key(),
            "etc/ssh/sshd_config.d/lab.conf": "AuthorizedKeysFile /etc/ssh/lab_keys\n",
            "etc/systemd/system.conf.d/lab.conf": f"[Manager]\nDefaultEnvironment={NO_EC2}\n",
            "usr/local/sbin/lab-init": (HERE / "init.sh").read_text(),
            "usr/sbin/swapon": (HERE / "swap.sh").read_text(),
            "usr/sbin/swapoff": (HERE / "swap.sh").read_text(),
        }
        for path, content in contents.items():
            (files / path).parent.mkdir(parents=True, exist_ok=True)
            (files / path).write_text(content)
            (files / path).chmod(0o755 if "sbin" in path else 0o644)
        units = files / "etc/systemd/system"
        units.mkdir(parents=True)
        for unit in MASKED:
            (units / unit).symlink_to("/dev/null")
        (units / "containerd.service").symlink_to("/dev/null")  # until it has its settings

    def _await_systemd(self, nspawn: subprocess.Popen, log: Path) -> None:
        deadline = time.monotonic() + 60
        while nspawn.poll() is None and time.monotonic() < deadline:
            for pid in _children(nspawn.pid):
                if Path(f"/proc/{pid}/root/run/dbus/system_bus_socket").exists() and _is_systemd(pid):
                    self.pid = pid
                    return
            time.sleep(0.05)
        raise RuntimeError(f"{self.name} did not boot: {log.read_text()}")

    def _plug_in(self, stack: contextlib.ExitStack) -> None:
        cable = f"m{self.machine_id[:12]}"
        add = f"ip link add {cable} up master {seal.BRIDGE} type veth peer name eth0 netns {self.pid}"
        subprocess.run(add.split(), check=True)
        stack.callback(subprocess.run, ["ip", "link", "delete", cable], capture_output=True)
        assign = "; ".join(f"ip address add {address}/24 dev eth0" for address in self.addresses)
        self.run(f"{assign}; ip link set eth0 up; ip route add default via {seal.ADDRESS}")
        self.run("ip route add prohibit 169.254.0.0/16")  # Where clouds keep their metadata services.

    def _power_off(self, nspawn: subprocess.Popen) -> None:
        """Killing a PID namespace's first process ends all the others."""
        if nspawn.poll() is None:
            for pid in _children(nspawn.pid) or [nspawn.pid]:
                os.kill(pid, signal.SIGKILL)
        nspawn.wait()


def _children(pid: int) -> list[int]:
    listed = subprocess.run(["pgrep", "--parent", str(pid)], capture_output=True, text=True)
    return [int(child) for child in listed.stdout.split()]


def _is_systemd(pid: int) -> bool:
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text() == "systemd\n"
    return False
