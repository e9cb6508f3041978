"""The name of one object."""

import shlex
from typing import Any

from msgspec import Struct

Json = dict[str, Any]


class Ref(Struct, frozen=True, order=True, omit_defaults=True):
    kind: str
    name: str
    namespace: str = ""
    group: str = ""  # Only for kinds that have no record type, such as custom resources.

    @property
    def path(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def kubectl(self) -> str:
        """The words that name this object on a kubectl command line."""
        kind = f"{self.kind.lower()}.{self.group}" if self.group else self.kind.lower()
        return shlex.join([f"{kind}/{self.name}", *(["-n", self.namespace] if self.namespace else [])])

    def __str__(self) -> str:
        return f"{self.kind} {self.path}"
