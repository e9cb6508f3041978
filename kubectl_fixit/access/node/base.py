"""What the engine may do to a machine, beyond the reading that rules may do."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Machine, Probe

MAX_FILE_BYTES = 64 << 20  # Several times the largest package database.


class Identity(NamedTuple):
    """Empty where the machine does not say."""

    hostname: str
    machine_id: str
    boot_id: str


class WritableHost(ABC):
    machine: Machine  # Named for its address until it has been identified.

    @abstractmethod
    def read(self, path: str) -> bytes | None: ...

    @abstractmethod
    def list_dir(self, path: str) -> list[str]: ...

    @abstractmethod
    def probe(self, probe: Probe, argument: str = "") -> str | None: ...

    @abstractmethod
    def check_writable(self, path: str) -> None:
        """Raise the error that a write is sure to meet."""

    @abstractmethod
    def write(self, path: str, before: bytes | None, after: bytes | None) -> None:
        """Change the file whole or not at all, and only if it holds `before`. None stands for no file."""

    def identity(self) -> Identity:
        return Identity(
            hostname=self._first_word("/proc/sys/kernel/hostname", "/etc/hostname", "/hostname").lower(),
            machine_id=self._first_word("/etc/machine-id"),
            boot_id=self._first_word("/proc/sys/kernel/random/boot_id"),
        )

    def _first_word(self, *paths: str) -> str:
        for path in paths:
            for line in (self.read(path) or b"").decode(errors="replace").splitlines():
                if line.strip() and not line.startswith("#"):
                    return line.split()[0]
        return ""

    def _failure(self, verb: str, path: str, reason: str) -> HostError:
        hint = next((hint for sign, hint in _HINTS.items() if sign in reason), "")
        return HostError(f"cannot {verb} {path} on {self.machine.name}: {reason}", hint)

    def _changed(self, path: str) -> HostError:
        return HostError(
            f"{path} on {self.machine.name} has changed since it was read, so it was left alone",
            "Run the command again to see a fresh diff.",
        )


TOO_LARGE = f"it is larger than {MAX_FILE_BYTES >> 20} MiB"
_HINTS = {
    "Read-only": "The file is unchanged. Check the disk (dmesg), and remount it read-write.",
    "No space": "The file is unchanged. Free some space on that disk.",
    "Permission denied": "Run this as root, or run `sudo -v` first if the tree is /.",
}
