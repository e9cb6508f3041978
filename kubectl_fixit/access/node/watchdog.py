"""A rollback that the node carries out by itself.

A pod's shell runs through the kubelet, so a change that stops the kubelet cannot be taken back through it.
A transient unit on the node takes it back when it stops hearing from us, or sees the restarted unit fail.
"""

import contextlib
import secrets
import threading
import time
from collections.abc import Sequence
from shlex import quote

from kubectl_fixit.access.node import scripts
from kubectl_fixit.access.node.running import RunningHost
from kubectl_fixit.access.node.shell import ConnectionLostError, last_line
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.steps import NodeAction, NodeWrite

SILENT_SECONDS = 60
FAILING_SECONDS = 12  # Longer than the ten that kubeadm's unit waits before it tries again.
_BEAT_SECONDS = 5
_RECOVERY_SECONDS = SILENT_SECONDS + 60

# Renaming `undo` and removing it exclude each other, so the rollback and the disarming cannot both win.
_WATCH = f"""\
cd "${{0%/*}}" || exit
silent=0 failing=0
while [ $silent -lt {SILENT_SECONDS} ] && [ $failing -lt {FAILING_SECONDS} ]; do
  sleep 1
  [ -e undo ] || exit 0
  if rm beat 2>/dev/null; then silent=0; else silent=$((silent + 1)); fi
  if sh states | grep -Eq '=(auto-restart|failed)'; then failing=$((failing + 1)); fi
done
mv undo fired || exit 0
sh fired
if [ -e fired ]; then : >fired; fi
exit 0
"""
_DISARM = """\
for folder in {folders}; do
  rm -f "$folder/undo"
  for _ in $(seq 30); do if [ -s "$folder/fired" ]; then sleep 1; fi; done
  rm -rf "$folder"
done"""


class Watchdog:
    def __init__(self, host: RunningHost, run_id: str) -> None:
        self._host = host
        self._prefix = f"kubectl-fixit-rollback-{run_id.replace('/', '')}-"
        self._unit = self._prefix + secrets.token_hex(2)
        self._folder = quote(f"/run/{self._unit}")
        self._started = False
        self._disarmed = threading.Event()

    def arm(self, undo: Sequence[NodeWrite]) -> None:
        """Set what it will do. A file that someone else has changed since is left alone."""
        units = [step.argument for step in undo if isinstance(step, NodeAction) and step.action == "restart"]
        files = {
            "watch": _WATCH,
            "states": f"systemctl show -p SubState -- {' '.join(map(quote, units))}\n",
            "undo": "".join(f"(\n{scripts.perform(step)}\n)\n" for step in undo),
        }
        lines = ["set -e", "umask 077", f"mkdir -p {self._folder}", f"cd {self._folder}"]
        lines += [f"{scripts.print_bytes(text.encode())} >new; mv new {name}" for name, text in files.items()]
        if not self._started:
            lines.append(f"systemd-run --quiet --unit={quote(self._unit)} /bin/sh {self._folder}/watch")
        if (reply := self._host.shell.run("\n".join(lines))).code:
            raise HostError(f"cannot arm the rollback on {self._host.machine.name}: {last_line(reply.error)}")
        if not self._started:
            self._started = True
            threading.Thread(target=self._keep_in_touch, daemon=True).start()

    def has_fired(self) -> bool:
        """Waits for a node that is out of reach: the rollback is what will bring it back."""
        return self._ask_patiently(f"test -e {self._folder}/fired")

    def disarm(self) -> None:
        """Also what an interrupted attempt at this run left armed. One that has fired is waited for."""
        try:
            self._ask_patiently(_DISARM.format(folders=f"/run/{quote(self._prefix)}*"))
        finally:
            self._disarmed.set()

    def _keep_in_touch(self) -> None:
        while not self._disarmed.wait(_BEAT_SECONDS):
            with contextlib.suppress(HostError):
                self._host.shell.ask(f": >{self._folder}/beat")

    def _ask_patiently(self, script: str) -> bool:
        deadline = time.monotonic() + _RECOVERY_SECONDS
        while True:
            try:
                return self._host.shell.ask(script).code == 0
            except ConnectionLostError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(1)
