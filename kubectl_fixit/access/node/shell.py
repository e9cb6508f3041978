"""A long-lived POSIX shell at the far end of a byte stream: one login serves every read and write."""

import re
import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from kubectl_fixit.model.errors import HostError

REPLY_SECONDS = 60.0


class ConnectionLostError(HostError):
    """The machine did not answer. What was asked of it may or may not have been done."""


class Channel(Protocol):
    """The standard input and output of a shell."""

    def send(self, data: bytes) -> None:
        """Raises EOFError once the far end is gone."""

    def receive(self, timeout: float) -> bytes:
        """What has arrived, perhaps nothing. Raises EOFError, with the reason, once the far end is gone."""

    def close(self) -> None: ...


class Reply(NamedTuple):
    code: int
    output: bytes
    error: str


class Session:
    """One shell. It runs a request only once all of it has arrived, so a cut line runs nothing."""

    def __init__(self, channel: Channel, timeout: float | None = REPLY_SECONDS) -> None:
        self._channel = channel
        try:
            self.run(":", timeout)  # Also takes whatever the login printed.
        except BaseException:
            channel.close()
            raise

    def run(self, script: str, timeout: float | None = REPLY_SECONDS) -> Reply:
        mark = secrets.token_hex(16)
        request = (
            f"{{ error=$( ( {_SETTINGS}\n{script}\n) 2>&1 >&3 3>&- </dev/null ); "
            f'printf \'{mark} %d %s {mark}.\' "$?" "$error"; }} 3>&1\n'
        )
        self._channel.send(request.encode(errors="surrogateescape"))
        output, _, trailer = self._receive_until(f"{mark}.".encode(), timeout).partition(f"{mark} ".encode())
        code, _, error = trailer.decode(errors="replace").removesuffix(f"{mark}.").partition(" ")
        return Reply(int(code), output, error.strip())

    def close(self) -> None:
        self._channel.close()

    def _receive_until(self, end: bytes, timeout: float | None) -> bytes:
        received = bytearray()
        heard = time.monotonic()
        while not received.endswith(end):
            if data := self._channel.receive(1):
                received += data
                heard = time.monotonic()
            elif timeout is not None and time.monotonic() - heard > timeout:
                raise EOFError(f"no answer for {timeout:.0f} s")
        return bytes(received)


_SETTINGS = "export LC_ALL=C PATH=$PATH:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Shell:
    """Sessions with one machine. After a lost connection it opens another, and checks who answers."""

    def __init__(self, label: str, connect: Callable[[], Session]) -> None:
        self.label = label
        self._connect = connect
        self._session: Session | None = None
        self._identity: bytes | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, script: str) -> Reply:
        """For what changes the machine: it is never sent twice."""
        with self._lock:
            try:
                self._session = self._session or self._open()
                return self._session.run(script)
            except EOFError as error:
                self._drop()
                raise ConnectionLostError(
                    f"lost the connection to {self.label}: {error}", "Check that it is up, and try again."
                ) from None
            except BaseException:
                self._drop()  # Interrupted, so its reply would be taken for the next one's.
                raise

    def ask(self, script: str) -> Reply:
        """For what is harmless to repeat: a session that has died since its last use is replaced."""
        was_open = self._session is not None
        try:
            return self.run(script)
        except ConnectionLostError:
            if not was_open:
                raise
        return self.run(script)

    def close(self) -> None:
        """Does not wait for another thread's login or request: its process ends with ours."""
        self._closed = True
        if self._lock.acquire(timeout=1):
            self._drop()
            self._lock.release()

    def _open(self) -> Session:
        if self._closed:
            raise HostError(f"the connection to {self.label} has been closed")
        self._session = self._connect()
        identity = self._session.run("cat /etc/machine-id; uname -n").output
        if self._identity not in (None, identity):
            raise HostError(
                f"another machine now answers as {self.label}", "Use an address that only one machine has."
            )
        self._identity = identity
        return self._session

    def _drop(self) -> None:
        if self._session:
            self._session.close()
        self._session = None


def last_line(text: str) -> str:
    """The line of a program's complaint that gives the reason."""
    lines = [line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()]
    return lines[-1] if lines else ""
