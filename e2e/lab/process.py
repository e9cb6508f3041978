"""One server program, with its log."""

import itertools
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

from e2e.lab import eventually, seal

# Below the range of outgoing connections, which could otherwise take a port before its server does.
_ports = itertools.count(10300 + os.getpid() % 100 * 200)


def free_port():
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("", next(_ports)))
            return probe.getsockname()[1]


class Process:
    def __init__(self, program, flags, folder):
        """`flags` returns the command line's flags; it is asked at each start."""
        self._program, self._flags = program, flags
        self._log = folder / f"{program.name}.log"
        self._child = None

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    def log(self):
        return self._log.read_text(errors="replace") if self._log.exists() else ""

    def start(self):
        seal.require_sealed()
        if self.running:
            return
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                [self._program, *self._flags()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for the command in front
            )

    def stop(self, gently=False):
        if self._child:
            self._child.send_signal(signal.SIGTERM if gently else signal.SIGKILL)
            self._child.wait()

    @contextmanager
    def paused(self):
        """Freeze the program for the length of a `with` block."""
        self._child.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._child.send_signal(signal.SIGCONT)

    def wait_until(self, ready):
        """Wait for `ready()`, but fail at once, with the log, if the program exits."""

        def settled():
            if not self.running:
                raise RuntimeError(f"{self._program} exited:\n{self.log()[-3000:]}")
            return ready()

        eventually(settled, timeout=240, what=f"{self._program} to start")
