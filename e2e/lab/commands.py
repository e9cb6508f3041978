"""Runs the product as a user does: as a plugin of real kubectl."""

import json
import os
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pexpect

from e2e.lab import seal
from e2e.lab.binaries import binary

TIMEOUT = 300
INHERITED = ("PATH", "TMPDIR", "XDG_STATE_HOME", "PYTHONPYCACHEPREFIX", "LD_LIBRARY_PATH")


@dataclass(repr=False)
class Result:
    command: list[str]
    code: int
    stdout: str
    stderr: str

    def __repr__(self):
        heading = f"`kubectl {shlex.join(self.command[1:])}` exited with {self.code}"
        return f"{heading}\n--- stdout\n{self.stdout}\n--- stderr\n{self.stderr}"

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def json(self):
        try:
            return json.loads(self.stdout)
        except ValueError:
            raise AssertionError(f"stdout is not one JSON document: {self}") from None

    def expect(self, *codes):
        """Assert that the exit code is one of these, and that there was no traceback."""
        __tracebackhide__ = True
        assert self.code in codes, f"expected exit {' or '.join(map(str, codes))}, but {self}"
        assert "Traceback (most recent call last)" not in self.stderr, f"a traceback: {self}"
        return self


class Running(subprocess.Popen):
    def result(self, input=None, timeout=TIMEOUT):
        """Send the input, if any, and wait for the end."""
        try:
            stdout, stderr = self.communicate(input, timeout)
        except subprocess.TimeoutExpired:
            self.kill()
            raise AssertionError(f"killed after {timeout} s: {self.result(timeout=30)}") from None
        return Result(self.args, self.returncode, stdout, stderr)


class Terminal(pexpect.spawn):
    """A pexpect child that also keeps everything that it showed."""

    transcript = ""

    def read_nonblocking(self, size=1, timeout=-1):
        text = super().read_nonblocking(size, timeout)
        self.transcript += text
        return text

    def result(self):
        """Wait for the end. The whole transcript is the result's stdout."""
        self.expect(pexpect.EOF)
        self.wait()
        code = -self.signalstatus if self.signalstatus else self.exitstatus
        self.close()
        return Result([os.fsdecode(word) for word in self.args], code, self.transcript, "")


class Commands:
    """Commands with a private home and no cluster. Subclasses supply one through `kubeconfig`.

    Every method takes `env`, extra variables (None removes one), and `user`, a name from `cluster.USERS`.
    """

    _last_started = None

    def kubeconfig(self, user="admin"):
        return None

    def environment(self, env=None, user="admin"):
        seal.require_sealed()
        home = Path(os.environ["TMPDIR"], "home")
        home.mkdir(exist_ok=True)
        variables = {name: os.environ.get(name) for name in INHERITED}
        variables |= {"HOME": home, "LANG": "C.UTF-8", "KUBECONFIG": self.kubeconfig(user), **(env or {})}
        return {name: str(value) for name, value in variables.items() if value is not None}

    def kubectl(self, *args, input=None, timeout=TIMEOUT, **options):
        return self._spawn(args, **options).result(input, timeout)

    def fixit(self, *args, **options):
        """Run `kubectl fixit`, with no terminal, to its end."""
        return self.kubectl("fixit", *args, **options)

    def start_fixit(self, *args, **options):
        """Start `kubectl fixit` and return at once; `.result()` waits for it."""
        return self._spawn(("fixit", *args), **options)

    def terminal(self, *args, columns=100, env=None, user="admin", cwd=None):
        """Start `kubectl fixit` on a pseudo-terminal."""
        self._last_started = Terminal(
            str(binary("kubectl")),
            ["fixit", *map(str, args)],
            env={"TERM": "xterm-256color", **self.environment(env, user)},
            cwd=cwd,
            dimensions=(50, columns),
            encoding="utf-8",
            timeout=120,
        )
        return self._last_started

    def kill_last_started(self):
        """SIGKILL the newest command. kubectl becomes its plugin, so they are one process."""
        assert self._last_started, "only a command that was started through this object can be killed"
        os.killpg(self._last_started.pid, signal.SIGKILL)

    def _spawn(self, args, env=None, user="admin", cwd=None):
        self._last_started = Running(
            [str(binary("kubectl")), *map(str, args)],
            env=self.environment(env, user),
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,  # no /dev/tty either
        )
        return self._last_started


fixit = Commands().fixit
terminal = Commands().terminal
