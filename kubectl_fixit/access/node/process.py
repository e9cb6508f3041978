"""Root shells that a child process provides: on this machine, or through the system's ssh."""

import contextlib
import os
import select
import shutil
import subprocess
import sys
import tempfile
import threading

from kubectl_fixit.access.environment import user_environment
from kubectl_fixit.access.node.shell import ConnectionLostError, Session, last_line
from kubectl_fixit.model.errors import HostError

# The login shell may be csh or fish, which all read this one quoted word alike.
_BECOME_ROOT = """sh -c 'if [ "$(id -u)" = 0 ]; then exec sh; else exec sudo -n sh; fi'"""
_SSH_OPTIONS = (
    "ConnectTimeout=10",
    "ServerAliveInterval=5",
    "ServerAliveCountMax=3",
    "ClearAllForwardings=yes",
    "RemoteCommand=none",
)
_NEEDS_A_PERSON = ("Permission denied", "Host key verification failed")
_terminal = threading.Lock()


class ProcessChannel:
    def __init__(self, command: list[str]) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 - open for as long as the channel
        # Ctrl-C reaches every process on the terminal, and this one must outlive it to roll back.
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", 'trap "" INT; exec "$@"', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            env=user_environment(),
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def send(self, data: bytes) -> None:
        try:
            self._input.write(data)
            self._input.flush()
        except OSError:
            raise self._ended() from None

    def receive(self, timeout: float) -> bytes:
        if not select.select([self._output], [], [], timeout)[0]:
            return b""
        if data := os.read(self._output.fileno(), 1 << 16):
            return data
        raise self._ended()

    def close(self) -> None:
        for stream in (self._input, self._output, self._complaints):
            with contextlib.suppress(OSError):
                stream.close()
        if not self._exits_within(1):
            with contextlib.suppress(OSError):  # sudo is not ours to signal; it ends with its input.
                self._process.terminate()
            self._exits_within(1)

    def _exits_within(self, seconds: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode is not None

    def _ended(self) -> EOFError:
        self._exits_within(1)
        self._complaints.seek(0)
        text = self._complaints.read().decode(errors="replace")
        return EOFError(last_line(text) or "the connection closed")


def local_session() -> Session:
    """Root's shell if sudo grants one unasked; else the user's own, which can still read most files."""
    if os.geteuid() != 0:
        with contextlib.suppress(EOFError):
            return Session(ProcessChannel(["sudo", "-n", "sh"]))
    return Session(ProcessChannel(["/bin/sh"]))


def ssh_session(destination: str) -> Session:
    if not destination or destination.startswith("-"):
        raise HostError(f"{destination!r} is not an ssh destination", "Give it as --ssh [USER@]HOST.")
    if not shutil.which("ssh"):
        raise HostError("there is no ssh on PATH", "Install OpenSSH, or use --node-root / on the node.")
    try:
        return _log_in(destination)
    except EOFError as error:
        raise _ssh_error(destination, str(error)) from None


def _log_in(destination: str) -> Session:
    """Logins run side by side, so only one that needs a person gets to ask, and in its turn."""
    options = [word for option in _SSH_OPTIONS for word in ("-o", option)]
    words = ["-T", *options, "--", destination, _BECOME_ROOT]
    try:
        return Session(ProcessChannel(["ssh", "-o", "BatchMode=yes", *words]))
    except EOFError as error:
        if not (any(sign in str(error) for sign in _NEEDS_A_PERSON) and sys.stderr.isatty()):
            raise
    with _terminal:
        return Session(ProcessChannel(["ssh", *words]), timeout=None)


def _ssh_error(destination: str, reason: str) -> HostError:
    if "sudo" in reason.replace(destination, ""):
        return HostError(
            f"cannot become root on {destination}: {reason}",
            "Log in as root or as a user with passwordless sudo, or run this on the node with --node-root /.",
        )
    return ConnectionLostError(
        f"cannot reach {destination} over ssh: {reason}", f"Check that `ssh {destination} true` works."
    )
