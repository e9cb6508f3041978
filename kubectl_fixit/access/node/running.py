"""A running machine, reached through a root shell on it."""

import contextlib
import time
from shlex import quote

from kubectl_fixit.access.node import scripts
from kubectl_fixit.access.node.base import MAX_FILE_BYTES, TOO_LARGE, WritableHost
from kubectl_fixit.access.node.shell import ConnectionLostError, Reply, Shell, last_line
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Machine, Probe
from kubectl_fixit.model.steps import NodeAction

RESTART_SECONDS = 120  # systemd gives a unit 90 s to stop.
_ABSENT = 44
_PROBES = {
    Probe.ADDRESSES: "ip addr",
    Probe.ROUTES: "ip route",
    Probe.PROGRAM_VERSION: "timeout 20 {} --version",
    Probe.UNIT_STATE: "systemctl show -p ActiveState -p SubState -p NRestarts -p MainPID -- {}",
    Probe.JOURNAL: "journalctl --no-pager --quiet --boot --lines=700 --output=cat --unit={}",
}


class RunningHost(WritableHost):
    def __init__(self, machine: Machine, shell: Shell) -> None:
        self.machine = machine
        self.shell = shell

    def read(self, path: str) -> bytes | None:
        file = quote(path)
        # A pipe or a device would never end.
        reply = self._look(
            path,
            f"if [ -f {file} ]; then head -c {MAX_FILE_BYTES + 1} {file}; "
            f'elif [ "$(readlink -f {file})" != /dev/null ]; then ls -dL {file} && exit {_ABSENT}; fi',
        )
        if reply and len(reply.output) > MAX_FILE_BYTES:
            raise self._failure("read", path, TOO_LARGE)
        return reply.output if reply else None

    def list_dir(self, path: str) -> list[str]:
        reply = self._look(path, f"ls -A {quote(path + '/')}")
        return sorted(reply.output.decode(errors="surrogateescape").split("\n")[:-1]) if reply else []

    def probe(self, probe: Probe, argument: str = "") -> str | None:
        reply = self.shell.ask(_PROBES[probe].format(quote(argument)))
        return reply.output.decode(errors="replace") if reply.code == 0 else None

    def check_writable(self, path: str) -> None:
        if (reply := self.shell.ask(scripts.check_writable(path))).code:
            raise self._failure("write", path, _reason(reply))

    def write(self, path: str, before: bytes | None, after: bytes | None) -> None:
        try:
            reply = self.shell.run(scripts.write_file(path, before, after))
        except ConnectionLostError:
            with contextlib.suppress(HostError):  # It may still be under way, and its fate is read next.
                self.shell.run(scripts.await_write(path))
            raise
        if reply.code == scripts.CHANGED:
            raise self._changed(path)
        if reply.code:
            raise self._failure("write", path, _reason(reply))

    def check_can_act(self, step: NodeAction) -> None:
        """Raise the error that the action is sure to meet."""
        programs: list[str] = ["systemctl" if step.action == "restart" else step.action]
        if self.machine.route == "node":
            programs.append("systemd-run")  # For the rollback.
        checks = ['[ "$(id -u)" = 0 ] || { echo "Permission denied"; exit; }']
        checks += [
            f'command -v {name} >/dev/null || {{ echo "it has no {name}"; exit; }}' for name in programs
        ]
        if reason := self.shell.ask("\n".join(checks)).output.decode().strip():
            raise self._failure(step.action, step.argument, reason)

    def act(self, step: NodeAction) -> None:
        if step.action == "restart":
            self._restart(step.argument)
        elif (reply := self.shell.run(scripts.action(step))).code:
            raise self._failure(step.action, step.argument, _reason(reply))

    def _look(self, path: str, script: str) -> Reply | None:
        """None if the path is not there, which is not the same as not being allowed to see it."""
        reply = self.shell.ask(script)
        if reply.code == _ABSENT or _reason(reply).startswith(("No such", "Not a directory")):
            return None
        if reply.code:
            raise self._failure("read", path, _reason(reply))
        return reply

    def _restart(self, unit: str) -> None:
        """Return once the old process is gone, so that nothing it says is taken for the new one's."""
        old_start, _ = self._start_and_job(unit)
        try:
            reply = self.shell.run(scripts.start_restart(unit))
        except ConnectionLostError:
            reply = None  # A pod's stream runs through the kubelet.
        if reply and reply.code:
            raise self._failure("restart", unit, reply.error)
        deadline = time.monotonic() + RESTART_SECONDS
        while True:
            try:
                start, job = self._start_and_job(unit)
                if start != old_start or (reply and not job):
                    return
                problem = HostError(f"{unit} on {self.machine.name} did not restart")
            except ConnectionLostError as error:
                if self.machine.route != "node":
                    raise
                problem = error
            if time.monotonic() > deadline:
                raise problem
            time.sleep(0.3)

    def _start_and_job(self, unit: str) -> tuple[str, str]:
        reply = self.shell.ask(f"systemctl show -p ExecMainStartTimestampMonotonic -p Job -- {quote(unit)}")
        if reply.code:
            raise self._failure("restart", unit, last_line(reply.error))
        values = dict(line.partition("=")[::2] for line in reply.output.decode().splitlines())
        return values.get("ExecMainStartTimestampMonotonic", ""), values.get("Job", "").strip("0")


def _reason(reply: Reply) -> str:
    """The system's words at the end of a complaint such as `mv: cannot move 'x': Read-only file system`."""
    if not reply.code:
        return ""
    return last_line(reply.error).rpartition(": ")[2] or f"exit code {reply.code}"
