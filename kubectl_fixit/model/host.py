"""A node's machine, the same whether it is reached as a folder, over ssh or through a pod."""

import shlex
from enum import Enum
from typing import Literal, Protocol

from msgspec import Struct

DEFAULT_POD_IMAGE = "docker.io/library/busybox:1.37"  # Any image with `nsenter` and `sleep` will do.


class Machine(Struct, frozen=True, rename="camel"):
    """How to reach a machine again, and how to know that it is the same one."""

    route: Literal["node-root", "ssh", "node"]  # The flag that reaches it.
    address: str  # That flag's value; a folder is absolute.
    name: str  # Its Node's name where one matches, else its host name.
    machine_id: str = ""
    running: bool = True  # False for a mounted disk or an unpacked report: nothing is run there.

    @property
    def identity(self) -> tuple[str, str, bool]:
        """Equal by whichever route it is reached. One with no machine id is known only by its address."""
        return self.machine_id or self.flag, self.name, self.running

    @property
    def flag(self) -> str:
        return f"--{self.route} {shlex.quote(self.address)}"


class Probe(Enum):
    """The read-only commands that a rule may ask a running machine for."""

    ADDRESSES = "addresses"  # `ip addr`
    ROUTES = "routes"  # `ip route`
    PROGRAM_VERSION = "program-version"  # `ARGUMENT --version`
    UNIT_STATE = "unit-state"  # `systemctl show ARGUMENT`: ActiveState, SubState, NRestarts, MainPID
    JOURNAL = "journal"  # The last few hundred lines of unit ARGUMENT, message text only


class Host(Protocol):
    """Paths are absolute, as the node sees them. What cannot be read raises HostError."""

    @property
    def machine(self) -> Machine: ...

    def read(self, path: str) -> bytes | None:
        """A file's bytes, following links. None if there is no such file; empty for a link to /dev/null."""

    def list_dir(self, path: str) -> list[str]:
        """The sorted names in a folder; empty if there is no such folder."""

    def probe(self, probe: Probe, argument: str = "") -> str | None:
        """The command's output; None if it failed or the machine is not running."""
