"""What differs between distributions: where the kubelet's flags are written, and who writes them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from kubectl_fixit.kube.edits.files import File, Files
from kubectl_fixit.kube.kubelet.flags import Flag
from kubectl_fixit.kube.systemd.service import Service


@dataclass(frozen=True)
class Layout(ABC):
    UNITS: ClassVar[tuple[str, ...]]  # The services that can hold the kubelet.
    MARK: ClassVar[str] = ""  # A file that shows this layout in a tree without units.
    EMBEDDED: ClassVar[bool] = True  # The distribution sets the runtime up, and lets the node swap.
    OWN_FLAGS: ClassVar[tuple[str, ...]] = ()  # Flags that the distribution takes before the kubelet does.
    LAST_RELEASE: ClassVar[int | None] = None  # The newest kubelet that it ever shipped, if it has ended.

    files: Files
    unit: str

    @cached_property
    def service(self) -> Service:
        return Service(self.files, self.unit)

    @property
    def program(self) -> str:
        """A program whose `--version` is the kubelet's, if there is one."""
        return ""

    @property
    def packaged_version(self) -> str:
        """What the package database says of the kubelet."""
        return ""

    @property
    def managed_elsewhere(self) -> str:
        """What to change instead, where an operator owns the files."""
        return ""

    @abstractmethod
    def flags(self) -> Iterator[Flag]:
        """In the order in which the kubelet receives them."""

    @abstractmethod
    def additions(self, name: str, value: str) -> Iterator[File]:
        """Ways to pass one more flag, best first, to be checked."""

    def regenerated(self, path: str) -> str:
        """Who may write this file again, and what to change there."""
        return ""
